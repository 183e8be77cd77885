get_property(libraries GLOBAL PROPERTY ASSAY_UI_LIBRARIES)
add_executable(assay)
assay_sources(assay ui ${libraries})
install(TARGETS assay)

add_subdirectory(cli)
if(ASSAY_WINDOW AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/window)
    add_subdirectory(window)
endif()

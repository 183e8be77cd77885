assay_ui_library(assay_ui_shell assay_ui_widgets Qt6::Concurrent)

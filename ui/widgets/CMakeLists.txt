assay_ui_library(assay_ui_widgets assay_base Qt6::Widgets Qt6::Svg Qt6::Charts)
assay_embed(assay_ui_widgets icons)
assay_embed(assay_ui_widgets theme)

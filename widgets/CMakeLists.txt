claimlens_add_layer(claimlens_widgets)
claimlens_optimise_lightly(claimlens_widgets)
set_target_properties(claimlens_widgets PROPERTIES AUTOMOC ON)
target_link_libraries(claimlens_widgets
    PUBLIC claimlens_engine Qt6::Widgets Qt6::Svg Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6)

# Everything under resources/ is reachable as :/FOLDER/NAME.
file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
qt_add_resources(claimlens_widgets resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})

# The manual in the window is docs/ itself, as :/docs/NAME.
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
qt_add_resources(claimlens_widgets manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${manual})

claimlens_add_layer(claimlens_app)
claimlens_optimise_lightly(claimlens_app)
set_target_properties(claimlens_app PROPERTIES AUTOMOC ON)
target_link_libraries(claimlens_app PUBLIC claimlens_widgets Qt6::Concurrent)

add_executable(claimlens main.cpp)
claimlens_configure(claimlens)
target_link_libraries(claimlens PRIVATE claimlens_app)
set_target_properties(claimlens PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

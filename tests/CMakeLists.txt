find_package(rapidcheck REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(claimlens_test_support STATIC)
claimlens_add_sources(claimlens_test_support ${support_sources})
claimlens_configure(claimlens_test_support)
claimlens_optimise_lightly(claimlens_test_support)
target_link_libraries(claimlens_test_support PUBLIC claimlens_engine Qt6::Test rapidcheck hwy::hwy)
set_source_files_properties(support/test_files.cpp PROPERTIES
    COMPILE_DEFINITIONS CLAIMLENS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# A layer's tests are one program, such as test_engine, and each *_test.cpp file is one CTest test.
function(claimlens_add_tests layer)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
    add_executable(test_${layer})
    claimlens_add_sources(test_${layer} ${sources})
    claimlens_configure(test_${layer})
    claimlens_optimise_lightly(test_${layer})
    set_target_properties(test_${layer} PROPERTIES AUTOMOC ON)
    target_link_libraries(test_${layer} PRIVATE ${ARGN})
    foreach(source IN LISTS sources)
        if(source MATCHES "/tests/(${layer}/([a-z_]+/)*([a-z_]+_test))\\.cpp$")
            add_test(NAME ${CMAKE_MATCH_1} COMMAND test_${layer} ${CMAKE_MATCH_3})
            set_tests_properties(${CMAKE_MATCH_1} PROPERTIES TIMEOUT 900)
        endif()
    endforeach()
endfunction()

claimlens_add_tests(engine claimlens_test_main)
claimlens_add_tests(widgets claimlens_test_main_gui claimlens_widgets)
claimlens_add_tests(app claimlens_test_main_gui claimlens_test_window)

# Python's own SQLite runs the exported queries. scripts/test-warehouses runs them on the other engines.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME sql/sqlite
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/sql/check_sql.py $<TARGET_FILE:claimlens> sqlite)

add_library(claimlens_test_main OBJECT support/main/console_main.cpp)
claimlens_configure(claimlens_test_main)
target_link_libraries(claimlens_test_main PUBLIC claimlens_test_support)

add_library(claimlens_test_main_gui OBJECT support/main/gui_main.cpp)
claimlens_configure(claimlens_test_main_gui)
target_link_libraries(claimlens_test_main_gui PUBLIC claimlens_test_support Qt6::Widgets)

add_library(claimlens_test_window STATIC support/window/window_driver.cpp)
claimlens_configure(claimlens_test_window)
claimlens_optimise_lightly(claimlens_test_window)
target_link_libraries(claimlens_test_window PUBLIC claimlens_test_support claimlens_app)

add_executable(bench_window bench/window_bench.cpp)
claimlens_configure(bench_window)
claimlens_optimise_lightly(bench_window)
target_link_libraries(bench_window PRIVATE claimlens_test_window)

add_executable(bench_steps bench/steps_bench.cpp)
claimlens_configure(bench_steps)
claimlens_optimise_lightly(bench_steps)
target_link_libraries(bench_steps PRIVATE claimlens_engine)

# scripts/bench builds this for itself. Here it is only compiled, so that it gets linted.
add_library(bench_avx2_only OBJECT bench/avx2_only.cpp)
claimlens_configure(bench_avx2_only)
target_link_libraries(bench_avx2_only PRIVATE hwy::hwy)

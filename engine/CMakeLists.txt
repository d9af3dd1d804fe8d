claimlens_add_layer(claimlens_engine)
target_link_libraries(claimlens_engine
    PUBLIC Qt6::Core TBB::tbb
    PRIVATE Eigen3::Eigen hwy::hwy FastFloat::fast_float Boost::headers ICU::i18n ICU::uc libzip::zip
        zstd::libzstd_shared)
set_source_files_properties(core/version.cpp PROPERTIES COMPILE_DEFINITIONS CLAIMLENS_VERSION="${PROJECT_VERSION}")

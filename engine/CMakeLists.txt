claimlens_add_layer(claimlens_engine)
target_link_libraries(claimlens_engine
    PUBLIC Qt6::Core TBB::tbb
    PRIVATE Eigen3::Eigen hwy::hwy FastFloat::fast_float Boost::headers ICU::i18n ICU::uc zip::zip
        taocpp::pegtl zstd::libzstd_shared ZLIB::ZLIB EXPAT::EXPAT xlsxwriter::xlsxwriter)
set_source_files_properties(core/version.cpp PROPERTIES COMPILE_DEFINITIONS CLAIMLENS_VERSION="${PROJECT_VERSION}")

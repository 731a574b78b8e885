// How the driver tells the translator which compiler the host is. For each of these names that the
// host defines, it defines a macro whose name has a prefix.
#ifndef TORNADO_SUPPORT_HOSTMACROS_H
#define TORNADO_SUPPORT_HOSTMACROS_H

namespace tornado {

constexpr const char *hostMacroPrefix = "__tornado_host";

constexpr const char *identityMacros[] = {
    "__GNUC__",        "__GNUC_MINOR__",  "__GNUC_PATCHLEVEL__",  "__GNUG__",
    "__VERSION__",     "__llvm__",        "__GXX_ABI_VERSION",    "__clang__",
    "__clang_major__", "__clang_minor__", "__clang_patchlevel__", "__clang_version__"};

/// Built-in macros that only some compilers have. These cannot be given the host's meaning.
constexpr const char *featureTests[] = {"__has_feature",   "__has_extension",
                                        "__has_warning",   "__has_declspec_attribute",
                                        "__is_identifier", "__building_module"};

/// Defined under -fopenmp-simd, of which the host's own macros say nothing.
constexpr const char *simdMacro = "__tornado_host_obeys_simd";

/// Clang gets this if the host's flags let subnormal values be flushed to zero.
constexpr const char *flushingFlag = "-fdenormal-fp-math=dynamic";

} // namespace tornado

#endif

// The functions of host libraries whose calls `--tornado-libraries` redirects. Each has a wrapper
// in runtime/Blocks/Wrappers, which takes over data on a device as a guarded function does.
#ifndef TORNADO_SUPPORT_LIBRARYCALLS_H
#define TORNADO_SUPPORT_LIBRARYCALLS_H

#include <algorithm>
#include <string_view>

namespace tornado {

// clang-format off
constexpr std::string_view libraryCalls[] = {
    "cblas_sgemm", "cblas_dgemm", "cblas_cgemm", "cblas_zgemm",
    "cblas_sgemv", "cblas_dgemv", "cblas_cgemv", "cblas_zgemv",

    "fftw_plan_dft_1d", "fftw_plan_dft_2d", "fftw_plan_dft_3d", "fftw_plan_dft",
    "fftw_plan_many_dft", "fftw_execute", "fftw_execute_dft", "fftw_destroy_plan",

    "fftwf_plan_dft_1d", "fftwf_plan_dft_2d", "fftwf_plan_dft_3d", "fftwf_plan_dft",
    "fftwf_plan_many_dft", "fftwf_execute", "fftwf_execute_dft", "fftwf_destroy_plan"};
// clang-format on

inline bool isLibraryCall(std::string_view function) {
  return std::ranges::count(libraryCalls, function) != 0;
}

} // namespace tornado

#endif

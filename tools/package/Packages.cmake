# `cpack` in the build folder writes three Debian packages and one tarball to packages/.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME tornado)
set(CPACK_PACKAGE_FILE_NAME tornado-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Tornado project" CACHE STRING "The packages' maintainer")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME libtornado1)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_RUNTIME_DESCRIPTION "The library that programs built by Tornado need.")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SHLIBDEPS ON)
# Without OpenCL, loops run on the host.
set(CPACK_DEBIAN_RUNTIME_PACKAGE_RECOMMENDS "ocl-icd-libopencl1, pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SUGGESTS "libclblast1, libclfft2")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libtornado-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION
  "Headers, static libraries, and files for CMake and pkg-config. They build translated source.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "libtornado1 (= ${PROJECT_VERSION})")

set(CPACK_DEBIAN_COMPILER_PACKAGE_NAME tornado)
set(CPACK_DEBIAN_COMPILER_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_COMPILER_DESCRIPTION "The compiler wrappers, the tornado command and the manual.")
# dpkg-shlibdeps overlooks libllvm, and cannot know that the translator reads Clang's headers.
string(JOIN ", " CPACK_DEBIAN_COMPILER_PACKAGE_DEPENDS "libtornado-dev (= ${PROJECT_VERSION})"
  libclang-common-${TORNADO_LLVM_MAJOR}-dev libclang-cpp${TORNADO_LLVM_MAJOR}
  libllvm${TORNADO_LLVM_MAJOR} libstdc++6 "gcc | c-compiler")
set(CPACK_DEBIAN_COMPILER_PACKAGE_RECOMMENDS "g++, libc6-dev")

if(TORNADO_BUILD_TRANSLATOR)
  set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/CarryLlvm.cmake)
  set(CPACK_TORNADO_TRANSLATOR ${PROJECT_BINARY_DIR}/libexec/tornado/tornado-translator)
endif()

include(CPack)

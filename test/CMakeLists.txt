add_subdirectory(unit)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(TORNADO_FILECHECK FileCheck HINTS /usr/lib/llvm-19/bin REQUIRED)
file(REAL_PATH ${TORNADO_FILECHECK} filecheck)
get_filename_component(TORNADO_LLVM_TOOLS ${filecheck} DIRECTORY)
find_file(TORNADO_LIT NAMES lit.py lit llvm-lit
  HINTS ${TORNADO_LLVM_TOOLS}/../build/utils/lit ${TORNADO_LLVM_TOOLS} REQUIRED)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND Python3::Interpreter ${TORNADO_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR})

add_library(tornado-driver STATIC
  ../Support/Text.cpp
  Archivers.cpp
  CacheStamp.cpp
  Census.cpp
  ClangFlags.cpp
  Compilation.cpp
  Constructs.cpp
  Files.cpp
  HostCompiler.cpp
  HostView.cpp
  IncludeWatch.cpp
  Installation.cpp
  Invocation.cpp
  LineMarker.cpp
  LinkFlags.cpp
  MarkSearch.cpp
  Messages.cpp
  OptionTable.cpp
  Process.cpp
  Signals.cpp
  Words.cpp
  Wrapper.cpp
  WrapperOptions.cpp)
set_source_files_properties(HostCompiler.cpp PROPERTIES
  COMPILE_DEFINITIONS TORNADO_PROCESSOR="${CMAKE_SYSTEM_PROCESSOR}")

# The runtime, which names the symbols, is configured after this folder.
set_source_files_properties(LinkFlags.cpp PROPERTIES COMPILE_DEFINITIONS
  "TORNADO_WRAPPED_SYMBOLS=\"$<JOIN:$<TARGET_PROPERTY:tornado-driver,WRAPPED_SYMBOLS>, >\"")

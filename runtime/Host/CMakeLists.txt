target_sources(${layer} PRIVATE
  Cancellation.cpp
  FileStamp.cpp
  Handlers.cpp
  HeapBlocks.cpp
  Hooks.cpp
  Imports.cpp
  Mappings.cpp
  Objects.cpp
  PageWatch.cpp
  Protections.cpp
  ReadableMemory.cpp
  StaticObjects.cpp
  Unescaped.cpp)

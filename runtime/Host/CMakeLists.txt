target_sources(tornado-runtime-objects PRIVATE
  Cancellation.cpp
  FileStamp.cpp
  HeapBlocks.cpp
  Handlers.cpp
  Hooks.cpp
  Imports.cpp
  Mappings.cpp
  Objects.cpp
  PageWatch.cpp
  Protections.cpp
  ReadableMemory.cpp
  StaticObjects.cpp Unescaped.cpp)

target_sources(tornado-runtime-objects PRIVATE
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

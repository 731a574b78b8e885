target_sources(tornado-runtime-objects PRIVATE
  HeapBlocks.cpp
  Hooks.cpp
  Imports.cpp
  Mappings.cpp
  Protections.cpp
  ReadableMemory.cpp
  StaticObjects.cpp)

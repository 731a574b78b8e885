target_sources(tornado-runtime-objects PRIVATE
  HeapBlocks.cpp
  Mappings.cpp
  ReadableMemory.cpp
  StaticObjects.cpp)

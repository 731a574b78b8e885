target_sources(tornado-runtime-objects PRIVATE
  HeapBlocks.cpp
  Handlers.cpp
  Hooks.cpp
  Imports.cpp
  Mappings.cpp
  Objects.cpp
  Protections.cpp
  ReadableMemory.cpp
  StaticObjects.cpp Unescaped.cpp)

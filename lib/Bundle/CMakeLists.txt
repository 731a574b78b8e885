# An object library, because the static runtime has to contain it.
add_library(tornado-bundle OBJECT
  CheckData.cpp Envelope.cpp Format.cpp Inspect.cpp VariantText.cpp Verify.cpp)

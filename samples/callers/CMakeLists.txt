add_library(numerics SHARED numerics.c)
offload_sample(numerics)

# FindJNI would also ask for the libraries that a headless JDK lacks.
find_path(TORNADO_JNI_INCLUDE_DIR jni.h
  HINTS $ENV{JAVA_HOME}/include /usr/lib/jvm/default-java/include)
if(TORNADO_JNI_INCLUDE_DIR)
  add_library(numerics-java SHARED numerics_jni.c)
  target_include_directories(numerics-java SYSTEM PRIVATE
    ${TORNADO_JNI_INCLUDE_DIR} ${TORNADO_JNI_INCLUDE_DIR}/linux)
  target_link_libraries(numerics-java PRIVATE numerics)
endif()

// The native methods of Numerics.java.
#include "numerics.h"

#include <jni.h>

#define METHOD(result, name, ...)                                                                  \
  JNIEXPORT result JNICALL Java_Numerics_##name(                                                   \
      JNIEnv *java __attribute__((unused)), jclass owner __attribute__((unused)), ##__VA_ARGS__)

static void *address(JNIEnv *java, jobject buffer) {
  return (*java)->GetDirectBufferAddress(java, buffer);
}

static size_t bytes(JNIEnv *java, jobject buffer) {
  return (*java)->GetDirectBufferCapacity(java, buffer);
}

static void require(JNIEnv *java, bool succeeded) {
  if (!succeeded)
    (*java)->ThrowNew(java, (*java)->FindClass(java, "java/lang/OutOfMemoryError"), "libnumerics");
}

METHOD(jlong, open) {
  Session *session = numerics_open();
  require(java, session != NULL);
  return (jlong)session;
}

METHOD(void, close, jlong session) { numerics_close((Session *)session); }

METHOD(jdouble, himeno, jlong session, jint ni, jint nj, jint nk, jobject coefficients,
       jobject pressure, jint iterations) {
  double residual = 0;
  require(java, numerics_himeno((Session *)session, ni, nj, nk, address(java, coefficients),
                                address(java, pressure), iterations, &residual));
  return residual;
}

METHOD(void, products, jlong session, jint n, jobject a, jobject b, jobject c, jobject d,
       jobject g) {
  require(java, numerics_products((Session *)session, n, address(java, a), address(java, b),
                                  address(java, c), address(java, d), address(java, g)));
}

METHOD(void, fetch, jlong session, jobject buffer) {
  numerics_fetch((Session *)session, address(java, buffer), bytes(java, buffer));
}

METHOD(void, forget, jlong session, jobject buffer) {
  numerics_forget((Session *)session, address(java, buffer), bytes(java, buffer));
}

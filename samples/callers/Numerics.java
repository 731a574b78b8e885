import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

/**
 * libnumerics for Java's arrays. It keeps them on the device until it is closed, which fetches them.
 *
 * <p>The device's copies go by address, and the garbage collector moves arrays. So each array gets
 * a direct buffer, which stays in place, when a call first uses it.
 */
public final class Numerics implements AutoCloseable {
  public static final int GRIDS = 12;

  static {
    System.loadLibrary("numerics-java");
  }

  private final Map<Object, ByteBuffer> buffers = new IdentityHashMap<>();
  // Arrays whose newest values are not in Java.
  private final Set<Object> stale = new HashSet<>();
  private long session = open();

  /** Relaxes the pressure, and returns the last iteration's residual. */
  public double himeno(
      int ni, int nj, int nk, float[] coefficients, float[] pressure, int iterations) {
    if (ni < 1 || nj < 1 || nk < 1 || iterations < 1)
      throw new IllegalArgumentException("the sides and the iterations must be positive");
    int cells = Math.multiplyExact(Math.multiplyExact(ni, nj), nk);
    requireLength("coefficients", coefficients.length, (long) GRIDS * cells);
    requireLength("pressure", pressure.length, cells);
    double residual =
        himeno(session(), ni, nj, nk, bufferOf(coefficients), bufferOf(pressure), iterations);
    stale.add(pressure);
    return residual;
  }

  /** Sets g to (a b) (c d). Each has n rows of n. */
  public void products(int n, double[] a, double[] b, double[] c, double[] d, double[] g) {
    if (n < 1) throw new IllegalArgumentException("the side must be positive");
    for (double[] matrix : new double[][] {a, b, c, d, g})
      requireLength("a matrix", matrix.length, (long) n * n);
    products(session(), n, bufferOf(a), bufferOf(b), bufferOf(c), bufferOf(d), bufferOf(g));
    stale.add(g);
  }

  /** Brings an array of floats or doubles up to date. */
  public void fetch(Object array) {
    if (!stale.remove(array)) return;
    ByteBuffer buffer = buffers.get(array);
    fetch(session(), buffer);
    if (array instanceof float[] floats) buffer.asFloatBuffer().get(floats);
    else buffer.asDoubleBuffer().get((double[]) array);
  }

  /** Says that Java has written to the array. The next call that uses it sends it again. */
  public void changed(Object array) {
    stale.remove(array);
    ByteBuffer buffer = buffers.remove(array);
    if (buffer != null) forget(session(), buffer);
  }

  @Override
  public void close() {
    if (session == 0) return;
    for (Object array : buffers.keySet().toArray()) {
      fetch(array);
      changed(array);
    }
    close(session);
    session = 0;
  }

  private long session() {
    if (session == 0) throw new IllegalStateException("the session is closed");
    return session;
  }

  private static void requireLength(String name, int length, long expected) {
    if (length != expected)
      throw new IllegalArgumentException(
          name + " has " + length + " elements, and must have " + expected);
  }

  private ByteBuffer bufferOf(float[] array) {
    if (!buffers.containsKey(array))
      addBuffer(array, array.length, Float.BYTES).asFloatBuffer().put(array);
    return buffers.get(array);
  }

  private ByteBuffer bufferOf(double[] array) {
    if (!buffers.containsKey(array))
      addBuffer(array, array.length, Double.BYTES).asDoubleBuffer().put(array);
    return buffers.get(array);
  }

  private ByteBuffer addBuffer(Object array, int length, int elementBytes) {
    ByteBuffer buffer = ByteBuffer.allocateDirect(Math.multiplyExact(length, elementBytes));
    buffers.put(array, buffer.order(ByteOrder.nativeOrder()));
    return buffer;
  }

  private static native long open();

  private static native void close(long session);

  private static native double himeno(
      long session, int ni, int nj, int nk, ByteBuffer coefficients, ByteBuffer pressure, int count);

  private static native void products(
      long session, int n, ByteBuffer a, ByteBuffer b, ByteBuffer c, ByteBuffer d, ByteBuffer g);

  private static native void fetch(long session, ByteBuffer buffer);

  private static native void forget(long session, ByteBuffer buffer);
}

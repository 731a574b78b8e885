import java.util.Random;

/** Calls libnumerics again and again, and checks its results with Java's own loops. */
public final class Example {
  static final int NI = 16, NJ = 24, NK = 32, CELLS = NI * NJ * NK;
  static final int SIDE = 64, CALLS = 5, ITERATIONS = 2;
  static final Random RANDOM = new Random(1);

  static boolean isClose(double value, double expected, double tolerance) {
    return Math.abs(value - expected) <= tolerance * Math.abs(expected);
  }

  /** One of Himeno's iterations. */
  static double relax(float[] grids, float[] pressure) {
    float[] p = pressure.clone();
    int[] strides = {NJ * NK, NK, 1};
    double residual = 0;
    for (int i = 1; i < NI - 1; i++)
      for (int j = 1; j < NJ - 1; j++)
        for (int k = 1; k < NK - 1; k++) {
          int at = (i * NJ + j) * NK + k;
          float sum = grids[10 * CELLS + at];
          for (int axis = 0; axis < 3; axis++) {
            int u = strides[axis], v = strides[(axis + 1) % 3], own = axis * CELLS + at;
            float twist = p[at + u + v] - p[at + u - v] - p[at - u + v] + p[at - u - v];
            sum += grids[own] * p[at + u] + grids[4 * CELLS + own] * twist;
            sum += grids[7 * CELLS + own] * p[at - u];
          }
          float change = (sum * grids[3 * CELLS + at] - p[at]) * grids[11 * CELLS + at];
          residual += change * change;
          pressure[at] += 0.8f * change;
        }
    return residual;
  }

  static float[] randomFloats(int count, float low, float high) {
    float[] values = new float[count];
    for (int at = 0; at < count; at++) values[at] = RANDOM.nextFloat(low, high);
    return values;
  }

  static boolean checkHimeno(Numerics numerics) {
    float[] coefficients = randomFloats(Numerics.GRIDS * CELLS, 0.1f, 0.4f);
    float[] pressure = randomFloats(CELLS, 0, 1), expected = pressure.clone();
    boolean isRight = true;
    for (int call = 0; call < CALLS; call++) {
      double wanted = 0;
      for (int iteration = 0; iteration < ITERATIONS; iteration++)
        wanted = relax(coefficients, expected);
      double residual = numerics.himeno(NI, NJ, NK, coefficients, pressure, ITERATIONS);
      isRight &= isClose(residual, wanted, 1e-4);
      // The arrays may move between calls.
      System.gc();
    }
    numerics.fetch(pressure);
    for (int at = 0; at < CELLS; at++) isRight &= isClose(pressure[at], expected[at], 1e-4);
    return isRight;
  }

  static double[] times(double[] a, double[] b) {
    double[] c = new double[SIDE * SIDE];
    for (int i = 0; i < SIDE; i++)
      for (int k = 0; k < SIDE; k++)
        for (int j = 0; j < SIDE; j++) c[i * SIDE + j] += a[i * SIDE + k] * b[k * SIDE + j];
    return c;
  }

  static double[] randomMatrix() {
    return RANDOM.doubles(SIDE * SIDE, 0, 2.0 / SIDE).toArray();
  }

  static boolean checkProducts(Numerics numerics) {
    double[] a = randomMatrix(), b = randomMatrix(), c = randomMatrix(), d = randomMatrix();
    double[] expected = a.clone();
    for (int call = 0; call < CALLS; call++) {
      if (call == CALLS - 1) {
        for (int at = 0; at < b.length; at++) b[at] *= 2;
        numerics.changed(b);
      }
      // Each result is the next call's input, and never leaves the device.
      numerics.products(SIDE, a, b, c, d, a);
      expected = times(times(expected, b), times(c, d));
    }
    numerics.fetch(a);
    boolean isRight = true;
    for (int at = 0; at < a.length; at++) isRight &= isClose(a[at], expected[at], 1e-9);
    return isRight;
  }

  static boolean report(String name, boolean isRight) {
    System.out.println(name + ": " + (isRight ? "passed" : "FAILED"));
    return isRight;
  }

  public static void main(String[] arguments) {
    boolean isRight;
    try (Numerics numerics = new Numerics()) {
      isRight = report("himeno", checkHimeno(numerics));
      isRight &= report("products", checkProducts(numerics));
    }
    System.exit(isRight ? 0 : 1);
  }
}

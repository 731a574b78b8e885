import java.util.Arrays;

/** Wrong arrays are refused, and closing a session loses no result. */
public final class MisuseNumerics {
  static void refused(String words, Runnable call) {
    try {
      call.run();
    } catch (RuntimeException error) {
      assert error.getMessage().contains(words) : error;
      return;
    }
    throw new AssertionError("not refused: " + words);
  }

  public static void main(String[] arguments) {
    double[] ones = new double[64 * 64], result = new double[64 * 64];
    Arrays.fill(ones, 1);
    Numerics numerics = new Numerics();
    refused("must have 4225", () -> numerics.products(65, ones, ones, ones, ones, result));
    refused("must have 324", () -> numerics.himeno(3, 3, 3, new float[27], new float[27], 1));
    numerics.products(64, ones, ones, ones, ones, result);
    assert result[0] == 0;
    numerics.close();
    assert Arrays.stream(result).allMatch(value -> value == 64 * 64 * 64);
    refused("closed", () -> numerics.products(64, ones, ones, ones, ones, result));
  }
}

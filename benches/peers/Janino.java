import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;

/**
 * Reads a line of row numbers, then one condition a line. For each it prints the matches among those
 * rows and the nanoseconds that they took, without compiling; or an empty line, if Janino refuses it.
 */
public class Janino extends Oracle {
  public static void main(String[] args) throws Exception {
    load(JSON.readTree(new File(args[0])));
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    Object[][] table = Arrays.stream(input.readLine().split(" ")).map(it -> rows.get(Integer.parseInt(it))).toArray(Object[][]::new);
    System.out.println();
    String known = null;
    Compiled compiled = null;
    for (String condition; (condition = input.readLine()) != null; known = condition) {
      // A repeat keeps its class, which the JVM has optimised by then.
      if (!condition.equals(known)) compiled = janino(condition);
      long started = System.nanoTime();
      System.out.println(compiled == null ? "" : matches(compiled, table) + " " + (System.nanoTime() - started));
    }
  }

  static int matches(Compiled compiled, Object[][] table) throws Exception {
    int matches = 0;
    for (Object[] row : table) {
      try {
        if ((Boolean) compiled.run(row)) matches++;
      } catch (InvocationTargetException rowError) {
        // It is no match.
      }
    }
    return matches;
  }
}

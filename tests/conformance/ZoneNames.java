import java.text.DateFormatSymbols;
import java.util.*;

/** Prints crates/javalib/src/time/zone_names.tsv: what the JVM calls each zone in `en-US`. */
public class ZoneNames {
  public static void main(String[] args) {
    Map<String, StringJoiner> lines = new LinkedHashMap<>();
    for (String[] names : DateFormatSymbols.getInstance(Locale.US).getZoneStrings()) {
      if (names[2].matches("GMT[-+].*") || names[0].startsWith("SystemV/")) continue;
      TimeZone zone = TimeZone.getTimeZone(names[0]);
      String key = String.join("\t", Arrays.copyOfRange(names, 1, 5));
      String start = key + "\t" + zone.getRawOffset() / 60_000 + "\t";
      lines.computeIfAbsent(key, unused -> new StringJoiner(" ", start, "")).add(names[0]);
    }
    lines.values().forEach(System.out::println);
  }
}

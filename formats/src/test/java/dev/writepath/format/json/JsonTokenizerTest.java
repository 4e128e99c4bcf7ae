package dev.writepath.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the tokenizer to Jackson, which Spark parses JSON with. */
class JsonTokenizerTest {
  private static final Map<Leniency, JsonReadFeature> FEATURES =
      Map.of(
          Leniency.COMMENTS, JsonReadFeature.ALLOW_JAVA_COMMENTS,
          Leniency.SINGLE_QUOTES, JsonReadFeature.ALLOW_SINGLE_QUOTES,
          Leniency.UNQUOTED_KEYS, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
          Leniency.LEADING_ZEROS, JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS,
          Leniency.NON_FINITE_NUMBERS, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
          Leniency.ANY_ESCAPE, JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
          Leniency.CONTROL_CHARACTERS, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS);

  private static final List<String> SCALARS =
      List.of(
          "0",
          "-1",
          "12345678",
          "123456789012345678901",
          "0.5",
          "-1.25e+10",
          "1E3",
          "007",
          "-00.5",
          "true",
          "false",
          "null",
          "NaN",
          "-Infinity",
          "+INF",
          "''",
          "'say \"a\" \\''",
          "\"\"",
          "\"a string of more than two words\"",
          "\"é😀\"",
          "\"\\u00e9\\ud83d\\ude00\\n\\\\\\\"\\/\"",
          "\"\\q\"",
          "\"a\tb\"");
  private static final List<String> KEYS =
      List.of("\"id\"", "\"id\"", "\"a longer key\"", "\"\"", "\"\\u0041é\"", "'k'", "bare_$1");
  private static final List<String> SPACES =
      List.of("", "", "", "", "", "", "", " ", "\t\r\n", "/* * */", "// x\n");
  private static final String DAMAGE = "{}[]\"',:\\/*#+-.0eu \t";
  private static final List<String> REFUSED = List.of("refused");

  @Test
  void takesTheSameTextsAndFindsTheSameTokens() throws IOException {
    Random random = new Random(1);
    int taken = 0;
    for (int i = 0; i < 20_000; i++) {
      Set<Leniency> allowed = EnumSet.allOf(Leniency.class);
      allowed.removeIf(leniency -> random.nextInt(4) == 0);
      StringBuilder text = new StringBuilder("[" + value(random, 3) + "]");
      int at = random.nextInt(1, text.length());
      if (random.nextBoolean() && text.charAt(at) < 0x80 && text.charAt(at - 1) < 0x80) {
        String damage = "" + DAMAGE.charAt(random.nextInt(DAMAGE.length()));
        text.replace(at, at + random.nextInt(2), damage);
      }
      List<String> expected = theirs(text.toString(), allowed);
      List<String> found = ours(text.toString(), allowed, random);
      // Jackson takes no control character between single quotes, whatever it is told.
      boolean isQuirk =
          expected.equals(REFUSED)
              && allowed.contains(Leniency.CONTROL_CHARACTERS)
              && text.indexOf("'") >= 0
              && found.toString().chars().anyMatch(one -> one < ' ');
      // Its tokens can also hold half a surrogate pair, and a row with one is refused later.
      if (!isQuirk && UTF_8.newEncoder().canEncode(expected.toString())) {
        assertThat(found).as("%s with %s", text, allowed).isEqualTo(expected);
      }
      taken += expected.equals(REFUSED) ? 0 : 1;
    }
    assertThat(taken).isBetween(5_000, 15_000);
  }

  private static String value(Random random, int depth) {
    int kind = depth == 0 ? 0 : random.nextInt(4);
    if (kind < 2) {
      return pick(SPACES, random) + pick(SCALARS, random) + pick(SPACES, random);
    }
    StringJoiner parts =
        kind == 2 ? new StringJoiner(",", "[", "]") : new StringJoiner(",", "{", "}");
    for (int i = random.nextInt(4); i > 0; i--) {
      String key =
          kind == 2 ? "" : pick(SPACES, random) + pick(KEYS, random) + pick(SPACES, random) + ":";
      parts.add(key + value(random, depth - 1));
    }
    return parts.toString();
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** The text is followed by bytes that could pass for more of it, or by the array's end. */
  private static List<String> ours(String text, Set<Leniency> allowed, Random random) {
    JsonTokenizer tokenizer = new JsonTokenizer(new JsonInputOptions(allowed, 100, null, 0, null));
    byte[] bytes =
        (text + pick(List.of("", "1234567890\"]]", "\"]]]]]]]]]"), random)).getBytes(UTF_8);
    try {
      tokenizer.tokenize(bytes, 0, text.getBytes(UTF_8).length);
    } catch (JsonTokenizer.SyntaxError e) {
      return REFUSED;
    }
    JsonTokens tokens = tokenizer.tokens();
    return IntStream.range(0, tokens.size())
        .mapToObj(i -> tokens.moveTo(i) + " " + tokens.string())
        .toList();
  }

  private static List<String> theirs(String text, Set<Leniency> allowed) throws IOException {
    JsonFactoryBuilder builder = new JsonFactoryBuilder();
    allowed.forEach(leniency -> builder.enable(FEATURES.get(leniency)));
    List<String> tokens = new ArrayList<>();
    try (JsonParser parser = builder.build().createParser(text.getBytes(UTF_8))) {
      do {
        JsonToken kind =
            switch (parser.nextToken()) {
              case FIELD_NAME -> JsonToken.KEY;
              case VALUE_STRING -> JsonToken.STRING;
              case VALUE_NUMBER_INT -> JsonToken.INTEGER;
              case VALUE_NUMBER_FLOAT -> JsonToken.FRACTION;
              case VALUE_TRUE, VALUE_FALSE -> JsonToken.BOOLEAN;
              case VALUE_NULL -> JsonToken.NULL;
              default -> JsonToken.valueOf(parser.currentToken().name());
            };
        tokens.add(kind + " " + parser.getText());
      } while (!parser.getParsingContext().inRoot());
      return tokens;
    } catch (JsonProcessingException e) {
      return REFUSED;
    }
  }
}

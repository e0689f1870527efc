package dev.varaq;

import com.google.protobuf.ListValue;
import com.google.protobuf.NullValue;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import dev.varaq.v1.CustomRules;
import dev.varaq.v1.Rules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Plain maps in place of the Structs that carry a plug-in game's options, details and effects. */
public final class Plugins {
  /** Above this, a double no longer holds every whole number. */
  private static final double LARGEST_EXACT = 0x1p53;

  private Plugins() {}

  /** A plug-in with its default options. */
  public static Rules rules(String name) {
    return rules(name, Collections.emptyMap());
  }

  /**
   * A plug-in with options. Each is null, a Boolean, Number or String, or an Iterable or Map of
   * those.
   *
   * @throws IllegalArgumentException if one is anything else
   */
  public static Rules rules(String name, Map<String, ?> options) {
    return Rules.newBuilder()
        .setCustom(CustomRules.newBuilder().setName(name).setOptions(structOf(options)))
        .build();
  }

  /**
   * The fields of a Struct such as {@code state.getCustom()}, sorted by name. Each is null, a
   * Boolean, String, List or Map, a Long if it is a whole number, or else a Double.
   */
  public static Map<String, Object> asMap(Struct struct) {
    Map<String, Object> fields = new TreeMap<>();
    struct.getFieldsMap().forEach((name, value) -> fields.put(name, objectOf(value)));
    return fields;
  }

  private static Struct structOf(Map<?, ?> fields) {
    Struct.Builder struct = Struct.newBuilder();
    fields.forEach((name, value) -> struct.putFields(name.toString(), valueOf(value)));
    return struct.build();
  }

  private static Value valueOf(Object object) {
    Value.Builder value = Value.newBuilder();
    if (object == null) {
      value.setNullValue(NullValue.NULL_VALUE);
    } else if (object instanceof Boolean) {
      value.setBoolValue((Boolean) object);
    } else if (object instanceof Number) {
      value.setNumberValue(((Number) object).doubleValue());
    } else if (object instanceof String) {
      value.setStringValue((String) object);
    } else if (object instanceof Map) {
      value.setStructValue(structOf((Map<?, ?>) object));
    } else if (object instanceof Iterable) {
      ListValue.Builder list = ListValue.newBuilder();
      ((Iterable<?>) object).forEach(item -> list.addValues(valueOf(item)));
      value.setListValue(list);
    } else {
      throw new IllegalArgumentException("an option cannot be a " + object.getClass().getName());
    }
    return value.build();
  }

  private static Object objectOf(Value value) {
    switch (value.getKindCase()) {
      case BOOL_VALUE:
        return value.getBoolValue();
      case NUMBER_VALUE:
        double number = value.getNumberValue();
        if (number == Math.rint(number) && Math.abs(number) <= LARGEST_EXACT) {
          return (long) number;
        }
        return number;
      case STRING_VALUE:
        return value.getStringValue();
      case STRUCT_VALUE:
        return asMap(value.getStructValue());
      case LIST_VALUE:
        List<Object> items = new ArrayList<>();
        value.getListValue().getValuesList().forEach(item -> items.add(objectOf(item)));
        return items;
      default:
        return null;
    }
  }
}

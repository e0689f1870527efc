# The lite runtime finds the fields of a message by name.
-keepclassmembers class dev.varaq.** extends com.google.protobuf.GeneratedMessageLite {
  <fields>;
}
# So it does for Struct, Duration and the other types that come with it.
-keepclassmembers class com.google.protobuf.* extends com.google.protobuf.GeneratedMessageLite {
  <fields>;
}

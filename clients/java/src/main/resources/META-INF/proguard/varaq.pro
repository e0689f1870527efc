# The lite runtime finds the fields of a message by name.
-keepclassmembers class dev.varaq.** extends com.google.protobuf.GeneratedMessageLite {
  <fields>;
}

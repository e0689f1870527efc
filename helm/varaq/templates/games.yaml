{{- with (.Values.games).files -}}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "varaq.metadata" (list $ "server" "-games") | nindent 2 }}
data: {{ toJson . }}
{{- end }}

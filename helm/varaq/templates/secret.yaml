{{- $data := dict -}}
{{- with include "varaq.apiKeys" . -}}
  {{- $_ := set $data "api-keys" (b64enc .) -}}
{{- end -}}
{{- with include "varaq.webhooks" . -}}
  {{- $_ := set $data "webhooks" (b64enc .) -}}
{{- end -}}
{{- with .Values.redis.url -}}
  {{- $_ := set $data "redis-url" (b64enc .) -}}
{{- end -}}
{{- if and (include "varaq.bundlesRedis" .) (not .Values.redis.bundled.passwordSecret.name) -}}
  {{- $_ := set $data "redis-password" (include "varaq.redisPassword" . | b64enc) -}}
{{- end -}}
{{- if $data }}
apiVersion: v1
kind: Secret
metadata: {{- include "varaq.metadata" (list . "server" "") | nindent 2 }}
data: {{- toYaml $data | nindent 2 }}
{{- end }}

{{/* `games` may be absent, in an upgrade that reuses the values of an older chart. */}}

{{/* The files that `games.load` names without a folder, and so takes from a ConfigMap. */}}
{{- define "varaq.gameFiles" -}}
{{- $files := list -}}
{{- range (.Values.games).load -}}
  {{- $files = regexFind "^[^/]+\\.py:" . | trimSuffix ":" | append $files -}}
{{- end -}}
{{- compact $files | uniq | toJson -}}
{{- end -}}

{{- define "varaq.gamesConfigMap" -}}
{{- .Values.games.configMap | default (print (include "varaq.name" .) "-games") -}}
{{- end -}}

{{- define "varaq.gameFlags" -}}
{{- range (.Values.games).load }}
- {{ print "--game=" (regexMatch "^[^/]+\\.py:" . | ternary "/etc/varaq/games/" "") . | quote }}
{{- end }}
{{- end -}}

{{/* Changes with the files, and so rolls the pods. `helm template` cannot see into yours. */}}
{{- define "varaq.gamesChecksum" -}}
{{- $files := .Values.games.files -}}
{{- with .Values.games.configMap -}}
  {{- $files = lookup "v1" "ConfigMap" $.Release.Namespace . | dig "data" dict -}}
{{- end -}}
{{- toJson $files | sha256sum -}}
{{- end -}}

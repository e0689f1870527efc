{{/*
The stem of every name. It must suit a Service, and leave room for "-redis" in the 52 characters
that a StatefulSet may have.
*/}}
{{- define "varaq.name" -}}
{{- $name := .Release.Name | replace "." "-" -}}
{{- if not (regexMatch "^[a-z]" $name) -}}
  {{- $name = print "varaq-" $name -}}
{{- else if not (contains "varaq" $name) -}}
  {{- $name = print $name "-varaq" -}}
{{- end -}}
{{- if gt (len $name) 46 -}}
  {{- $name = print (trunc 39 $name) "-" (sha256sum .Release.Name | trunc 6) -}}
{{- end -}}
{{- .Values.fullnameOverride | default $name -}}
{{- end -}}

{{/* Takes (list $ component). These never change, since selectors cannot. */}}
{{- define "varaq.selector" -}}
app.kubernetes.io/name: varaq
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{/* Takes (list $ component suffix), and ends inside `labels`. */}}
{{- define "varaq.metadata" -}}
{{- $ := first . -}}
name: {{ print (include "varaq.name" $) (last .) | quote }}
namespace: {{ $.Release.Namespace | quote }}
labels:
  {{- include "varaq.selector" (initial .) | nindent 2 }}
  app.kubernetes.io/version: {{ $.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ $.Release.Service | quote }}
  helm.sh/chart: {{ print $.Chart.Name "-" $.Chart.Version | replace "+" "_" | quote }}
{{- end -}}

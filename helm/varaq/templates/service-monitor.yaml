{{- if .Values.serviceMonitor.enabled }}
{{- $metadata := include "varaq.metadata" (list . "server" "") | fromYaml }}
{{- $_ := merge $metadata.labels (.Values.serviceMonitor.labels | default dict) }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {{- toYaml $metadata | nindent 2 }}
spec:
  {{- /* Makes the job `varaq`, which the dashboard and the alerts look for. */}}
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: {{- include "varaq.selector" (list . "headless") | nindent 6 }}
  endpoints:
    - port: metrics
      path: /metrics
      interval: {{ .Values.serviceMonitor.interval }}
{{- end }}

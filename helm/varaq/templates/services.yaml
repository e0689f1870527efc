apiVersion: v1
kind: Service
metadata:
  {{- include "varaq.metadata" (list . "server" "") | nindent 2 }}
  {{- with .Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "varaq.selector" (list . "server") | nindent 4 }}
  ports:
    {{- include "varaq.apiPorts" (list . .Values.service.grpcPort .Values.service.httpPort) | nindent 4 }}
---
{{- /* Metrics are only here, because the plain Service may be a public load balancer. */}}
apiVersion: v1
kind: Service
metadata: {{- include "varaq.metadata" (list . "headless" "-headless") | nindent 2 }}
spec:
  clusterIP: None
  selector: {{- include "varaq.selector" (list . "server") | nindent 4 }}
  ports:
    {{- include "varaq.apiPorts" (list . 50051 8080) | nindent 4 }}
    - name: metrics
      port: 9090
      targetPort: metrics
      appProtocol: http

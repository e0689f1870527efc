{{- $name := include "varaq.name" . }}
apiVersion: v1
kind: Pod
metadata:
  {{- include "varaq.metadata" (list . "test" "-test") | nindent 2 }}
  annotations:
    helm.sh/hook: test
    {{- /* Kept after it ends, for `helm test --logs`. */}}
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  {{- include "varaq.pod" (list . .Values) | nindent 2 }}
  restartPolicy: Never
  activeDeadlineSeconds: 240
  containers:
    - name: play
      {{- include "varaq.container" (list . .Values.image) | nindent 6 }}
      command:
        - python
        - -c
        - {{ include "varaq.literal" (.Files.Get "files/play.py") }}
      args:
        - --http={{ $name }}:{{ int .Values.service.httpPort }}
        - --grpc={{ $name }}-headless:50051
        {{- if not .Values.open }}
        - --api-keys-file=/etc/varaq/keys/api-keys
        {{- end }}
        {{- if .Values.tls.secretName }}
        - --certificate=/etc/varaq/tls/tls.crt
        {{- end }}
      resources:
        requests: {cpu: 100m, memory: 128Mi}
        limits: {memory: 128Mi}
      volumeMounts:
        {{- if not .Values.open }}
        - {name: keys, mountPath: /etc/varaq/keys, readOnly: true}
        {{- end }}
        {{- if .Values.tls.secretName }}
        - {name: tls, mountPath: /etc/varaq/tls, readOnly: true}
        {{- end }}
  volumes:
    {{- if not .Values.open }}
    {{- include "varaq.keysVolume" . | nindent 4 }}
    {{- end }}
    {{- with .Values.tls.secretName }}
    - name: tls
      secret:
        secretName: {{ quote . }}
        items: [{key: tls.crt, path: tls.crt}]
    {{- end }}

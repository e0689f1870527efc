{{- if include "varaq.bundlesRedis" . }}
{{- $redis := .Values.redis.bundled }}
{{- $selector := include "varaq.selector" (list . "redis") }}
{{- $checksum := dict "checksum/password" (include "varaq.redisPassword" . | sha256sum) }}
{{- /* Not headless: a fixed address spares the servers stale DNS answers when the pod moves. */}}
apiVersion: v1
kind: Service
metadata: {{- include "varaq.metadata" (list . "redis" "-redis") | nindent 2 }}
spec:
  selector: {{- $selector | nindent 4 }}
  ports:
    - {name: redis, port: 6379, targetPort: redis}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "varaq.metadata" (list . "redis" "-redis") | nindent 2 }}
spec:
  replicas: 1
  serviceName: {{ include "varaq.name" . }}-redis
  selector:
    matchLabels: {{- $selector | nindent 6 }}
  template:
    metadata:
      {{- /* No version label, so that a new release of Varaq does not restart Redis. */}}
      labels: {{- $selector | nindent 8 }}
      annotations: {{- merge $checksum ($redis.podAnnotations | default dict) | toYaml | nindent 8 }}
    spec:
      {{- include "varaq.pod" (list . $redis) | nindent 6 }}
      {{- with $redis.affinity }}
      affinity: {{- toYaml . | nindent 8 }}
      {{- end }}
      containers:
        - name: redis
          {{- include "varaq.container" (list . $redis.image) | nindent 10 }}
          {{- /* In place of the image's script, which loads modules that we do not use. */}}
          command: [redis-server]
          args: [
            --port, "6379",
            --dir, /data,
            --requirepass, "$(REDISCLI_AUTH)",
            --appendonly, "yes",
            --appendfsync, always,
            --save, "",
            --maxmemory, {{ quote $redis.maxMemory }},
            --maxmemory-policy, noeviction
          ]
          env:
            - name: REDISCLI_AUTH
              valueFrom:
                secretKeyRef: {{ include "varaq.redisPasswordRef" . }}
          ports:
            - {name: redis, containerPort: 6379}
          {{- /* Without -e, a Redis that is still loading would pass. It is alive, though. */}}
          readinessProbe:
            exec:
              command: [redis-cli, -e, -p, "6379", ping]
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 5
          livenessProbe:
            tcpSocket: {port: redis}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          {{- with $redis.resources }}
          resources: {{- toYaml . | nindent 12 }}
          {{- end }}
          volumeMounts:
            - {name: data, mountPath: /data}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $redis.storage.className }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ quote $redis.storage.size }}}
{{- end }}

apiVersion: v1
kind: Service
metadata:
  name: moorline-metrics
  namespace: {{ .Release.Namespace }}
  labels: {{- include "moorline.labels" . | nindent 4 }}
spec:
  clusterIP: None
  selector: {{- include "moorline.selector" . | nindent 4 }}
  ports:
  - {name: metrics, port: 8080, targetPort: metrics}
{{- if .Values.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: moorline
  namespace: {{ .Release.Namespace }}
  labels: {{- include "moorline.labels" . | nindent 4 }}
    {{- with .Values.serviceMonitor.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector:
    matchLabels: {{- include "moorline.selector" . | nindent 6 }}
  endpoints:
  - port: metrics
    # moorline_targets has a label "namespace" of its own.
    honorLabels: true
{{- end }}

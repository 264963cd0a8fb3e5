{{- /* A cluster has one release, since the webhooks' objects have fixed names. */}}
{{- define "moorline.selector" -}}
app.kubernetes.io/name: moorline
{{- end }}

{{- define "moorline.labels" -}}
{{ include "moorline.selector" . }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end }}

{{- if and .Values.ingressClass.create (has "ingress" .Values.sources) }}
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: {{ .Values.ingressClass.name | quote }}
  labels: {{- include "moorline.labels" . | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep
    {{- if .Values.ingressClass.default }}
    ingressclass.kubernetes.io/is-default-class: "true"
    {{- end }}
spec:
  controller: ingress.k8s.aws/alb
{{- end }}

repo:
  namespace: tornado
  api: v2.0

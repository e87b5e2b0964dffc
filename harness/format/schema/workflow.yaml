# The argoproj.io/v1alpha1 API as a JSON Schema, with the fields of every release from 3.4 to 4.1.
#
# Names with dots, such as core.v1.Container, are those of Kubernetes, and are defined from its Go types.
# `extends` takes over the fields of such a type. `{}` is not looked into, and a `scalar` is a number or
# text, which is passed on as written.
$schema: http://json-schema.org/draft-07/schema#
shorthands:
  - &object {type: [object, "null"], additionalProperties: false}
  - &list {type: [array, "null"]}
  - &map {type: [object, "null"]}
  - &text {$ref: "#/definitions/text"}
  - &integer {$ref: "#/definitions/integer"}
  - &boolean {$ref: "#/definitions/boolean"}
  - &scalar {$ref: "#/definitions/scalar"}
definitions:
  Resource:
    <<: *object
    properties: &Resource {apiVersion: *text, kind: *text, metadata: {$ref: "#/definitions/meta.v1.ObjectMeta"}, status: {}}
  Workflow:
    <<: *object
    properties: &Workflow {<<: *Resource, spec: {$ref: "#/definitions/Spec"}}
  CronWorkflow:
    <<: *object
    properties: {<<: *Resource, spec: {$ref: "#/definitions/Cron"}}
  Cron:
    <<: *object
    properties:
      concurrencyPolicy: *text
      failedJobsHistoryLimit: *integer
      schedule: *text
      schedules: {<<: *list, items: *text}
      startingDeadlineSeconds: *integer
      stopStrategy: {$ref: "#/definitions/Expression"}
      successfulJobsHistoryLimit: *integer
      suspend: *boolean
      timezone: *text
      when: *text
      workflowMetadata: {$ref: "#/definitions/meta.v1.ObjectMeta"}
      workflowSpec: {$ref: "#/definitions/Spec"}

  # What a workflow and a template can both say.
  PodSettings:
    <<: *object
    properties: &PodSettings
      activeDeadlineSeconds: *scalar
      affinity: {$ref: "#/definitions/core.v1.Affinity"}
      automountServiceAccountToken: *boolean
      executor: {$ref: "#/definitions/Executor"}
      hostAliases: {<<: *list, items: {$ref: "#/definitions/core.v1.HostAlias"}}
      metrics: {$ref: "#/definitions/Metrics"}
      nodeSelector: {<<: *map, additionalProperties: *text}
      parallelism: *integer
      podResources: {$ref: "#/definitions/core.v1.ResourceRequirements"}
      podSpecPatch: *text
      priority: *integer
      resourceClaims: {<<: *list, items: {$ref: "#/definitions/core.v1.PodResourceClaim"}}
      retryStrategy: {$ref: "#/definitions/Retry"}
      schedulerName: *text
      securityContext: {$ref: "#/definitions/core.v1.PodSecurityContext"}
      serviceAccountName: *text
      synchronization: {$ref: "#/definitions/Locks"}
      tolerations: {<<: *list, items: {$ref: "#/definitions/core.v1.Toleration"}}
      volumes: {<<: *list, items: {$ref: "#/definitions/core.v1.Volume"}}
  Spec:
    <<: *object
    properties:
      <<: *PodSettings
      activeDeadlineSeconds: *integer
      archiveLogs: *boolean
      arguments: {$ref: "#/definitions/Values"}
      artifactGC: {$ref: "#/definitions/SpecArtifactGC"}
      artifactRepositoryRef: {$ref: "#/definitions/Repository"}
      dnsConfig: {$ref: "#/definitions/core.v1.PodDNSConfig"}
      dnsPolicy: *text
      entrypoint: *text
      executorPlugins: {<<: *list, items: {$ref: "#/definitions/Plugin"}}
      hooks: {<<: *map, additionalProperties: {$ref: "#/definitions/Hook"}}
      hostNetwork: *boolean
      imagePullSecrets: {<<: *list, items: {$ref: "#/definitions/core.v1.LocalObjectReference"}}
      onExit: *text
      podDisruptionBudget: {$ref: "#/definitions/policy.v1.PodDisruptionBudgetSpec"}
      podGC: {$ref: "#/definitions/PodGC"}
      podMetadata: {$ref: "#/definitions/Metadata"}
      podPriority: *integer
      podPriorityClassName: *text
      shutdown: *text
      suspend: *boolean
      templateDefaults: {$ref: "#/definitions/Template"}
      templates: {<<: *list, items: {$ref: "#/definitions/Template"}}
      ttlStrategy: {$ref: "#/definitions/TTL"}
      volumeClaimGC: {$ref: "#/definitions/Strategy"}
      volumeClaimTemplates: {<<: *list, items: {$ref: "#/definitions/core.v1.PersistentVolumeClaim"}}
      workflowMetadata: {$ref: "#/definitions/SpecMetadata"}
      workflowTemplateRef: {$ref: "#/definitions/SpecRef"}
  Template:
    <<: *object
    properties:
      <<: *PodSettings
      annotations: {<<: *map, additionalProperties: *text}
      archiveLocation: {$ref: "#/definitions/Location"}
      container: {$ref: "#/definitions/core.v1.Container"}
      containerSet: {$ref: "#/definitions/Set"}
      daemon: *boolean
      dag: {$ref: "#/definitions/DAG"}
      data: {$ref: "#/definitions/Data"}
      failFast: *boolean
      http: {$ref: "#/definitions/HTTP"}
      initContainers: {<<: *list, items: {$ref: "#/definitions/Sidecar"}}
      inputs: {$ref: "#/definitions/Values"}
      memoize: {$ref: "#/definitions/Memoize"}
      metadata: {$ref: "#/definitions/Metadata"}
      name: *text
      outputs: {$ref: "#/definitions/Outputs"}
      pendingTimeout: *text
      plugin: {}
      priorityClassName: *text
      resource: {$ref: "#/definitions/Manifest"}
      script: {$ref: "#/definitions/Script"}
      sidecars: {<<: *list, items: {$ref: "#/definitions/Sidecar"}}
      steps: {<<: *list, items: {<<: *list, items: {$ref: "#/definitions/Step"}}}
      suspend: {$ref: "#/definitions/Suspend"}
      timeout: *text
  Executor:
    <<: *object
    properties: {serviceAccountName: *text}
  Metadata:
    <<: *object
    properties: &Metadata
      annotations: {<<: *map, additionalProperties: *text}
      labels: {<<: *map, additionalProperties: *text}
  SpecMetadata:
    <<: *object
    properties: {<<: *Metadata, labelsFrom: {<<: *map, additionalProperties: {$ref: "#/definitions/Expression"}}}
  Expression:
    <<: *object
    properties: {expression: *text}
  Empty:
    <<: *object
    properties: {}
  Strategy:
    <<: *object
    properties: &Strategy {strategy: *text}
  PodGC:
    <<: *object
    properties:
      <<: *Strategy
      deleteDelayDuration: *text
      labelSelector: {$ref: "#/definitions/meta.v1.LabelSelector"}
  TTL:
    <<: *object
    properties: {secondsAfterCompletion: *integer, secondsAfterFailure: *integer, secondsAfterSuccess: *integer}
  SpecRef:
    <<: *object
    properties: &SpecRef {clusterScope: *boolean, name: *text}
  TemplateRef:
    <<: *object
    properties: {<<: *SpecRef, template: *text}
  Plugin:
    <<: *object
    properties: {metadata: {$ref: "#/definitions/meta.v1.ObjectMeta"}, spec: {$ref: "#/definitions/PluginSpec"}}
  PluginSpec:
    <<: *object
    properties: {sidecar: {$ref: "#/definitions/PluginSidecar"}}
  PluginSidecar:
    <<: *object
    properties: {automountServiceAccountToken: *boolean, container: {$ref: "#/definitions/core.v1.Container"}}

  # Steps and tasks.
  Call:
    <<: *object
    properties: &Call
      arguments: {$ref: "#/definitions/Values"}
      template: *text
      templateRef: {$ref: "#/definitions/TemplateRef"}
  Hook:
    <<: *object
    properties: {<<: *Call, expression: *text}
  Step:
    <<: *object
    properties: &Step
      <<: *Call
      continueOn: {$ref: "#/definitions/ContinueOn"}
      hooks: {<<: *map, additionalProperties: {$ref: "#/definitions/Hook"}}
      inline: {$ref: "#/definitions/Template"}
      name: *text
      onExit: *text
      when: *text
      withItems: {<<: *list, items: {}}
      withParam: *text
      withSequence: {$ref: "#/definitions/Sequence"}
  Task:
    <<: *object
    properties: {<<: *Step, dependencies: {<<: *list, items: *text}, depends: *text}
  DAG:
    <<: *object
    properties: {failFast: *boolean, target: *text, tasks: {<<: *list, items: {$ref: "#/definitions/Task"}}}
  ContinueOn:
    <<: *object
    properties: {error: *boolean, failed: *boolean}
  Sequence:
    <<: *object
    properties: {count: *scalar, end: *scalar, format: *text, start: *scalar}
  Retry:
    <<: *object
    properties:
      affinity: {$ref: "#/definitions/RetryAffinity"}
      backoff: {$ref: "#/definitions/Backoff"}
      expression: *text
      limit: *scalar
      retryPolicy: *text
  RetryAffinity:
    <<: *object
    properties: {nodeAntiAffinity: {$ref: "#/definitions/Empty"}}
  Backoff:
    <<: *object
    properties: {cap: *text, duration: *text, factor: *scalar, maxDuration: *text}
  Locks:
    <<: *object
    properties:
      mutex: {$ref: "#/definitions/Mutex"}
      mutexes: {<<: *list, items: {$ref: "#/definitions/Mutex"}}
      semaphore: {$ref: "#/definitions/Semaphore"}
      semaphores: {<<: *list, items: {$ref: "#/definitions/Semaphore"}}
  Mutex:
    <<: *object
    properties: {database: *boolean, name: *text, namespace: *text}
  Semaphore:
    <<: *object
    properties:
      configMapKeyRef: {$ref: "#/definitions/core.v1.ConfigMapKeySelector"}
      database: {$ref: "#/definitions/Key"}
      namespace: *text
  Key:
    <<: *object
    properties: {key: *text}

  # The kinds of template.
  Script:
    <<: *object
    extends: core.v1.Container
    properties: {source: *text}
  Sidecar:
    <<: *object
    extends: core.v1.Container
    properties: {mirrorVolumeMounts: *boolean}
  Member:
    <<: *object
    extends: core.v1.Container
    properties: {dependencies: {<<: *list, items: *text}}
  Set:
    <<: *object
    properties:
      containers: {<<: *list, items: {$ref: "#/definitions/Member"}}
      retryStrategy: {$ref: "#/definitions/SetRetry"}
      volumeMounts: {<<: *list, items: {$ref: "#/definitions/core.v1.VolumeMount"}}
  SetRetry:
    <<: *object
    properties: {duration: *text, retries: *scalar}
  Suspend:
    <<: *object
    properties: {duration: *text}
  Manifest:
    <<: *object
    properties:
      action: *text
      failureCondition: *text
      flags: {<<: *list, items: *text}
      manifest: *text
      manifestFrom: {$ref: "#/definitions/ManifestFrom"}
      mergeStrategy: *text
      setOwnerReference: *boolean
      successCondition: *text
  ManifestFrom:
    <<: *object
    properties: {artifact: {$ref: "#/definitions/Artifact"}}
  Data:
    <<: *object
    properties:
      source: {$ref: "#/definitions/DataSource"}
      transformation: {<<: *list, items: {$ref: "#/definitions/Expression"}}
  DataSource:
    <<: *object
    properties: {artifactPaths: {$ref: "#/definitions/Artifact"}}
  HTTP:
    <<: *object
    properties:
      body: *text
      bodyFrom: {$ref: "#/definitions/Bytes"}
      headers: {<<: *list, items: {$ref: "#/definitions/SecretHeader"}}
      insecureSkipVerify: *boolean
      method: *text
      successCondition: *text
      timeoutSeconds: *integer
      url: *text
  Bytes:
    <<: *object
    properties: {bytes: *text}
  Header:
    <<: *object
    properties: &Header {name: *text, value: *text}
  SecretHeader:
    <<: *object
    properties: {<<: *Header, valueFrom: {$ref: "#/definitions/HeaderSource"}}
  HeaderSource:
    <<: *object
    properties: {secretKeyRef: {$ref: "#/definitions/core.v1.SecretKeySelector"}}
  Memoize:
    <<: *object
    properties: {cache: {$ref: "#/definitions/Cache"}, key: *text, maxAge: *text}
  Cache:
    <<: *object
    properties: {configMap: {$ref: "#/definitions/core.v1.ConfigMapKeySelector"}}

  # Parameters and metrics.
  Values:
    <<: *object
    properties: &Values
      artifacts: {<<: *list, items: {$ref: "#/definitions/Artifact"}}
      parameters: {<<: *list, items: {$ref: "#/definitions/Parameter"}}
  Outputs:
    <<: *object
    properties: {<<: *Values, exitCode: *text, result: *text}
  Parameter:
    <<: *object
    properties:
      default: {}
      description: *text
      enum: {<<: *list, items: {}}
      globalName: *text
      name: *text
      value: {}
      valueFrom: {$ref: "#/definitions/ValueFrom"}
  ValueFrom:
    <<: *object
    properties:
      configMapKeyRef: {$ref: "#/definitions/core.v1.ConfigMapKeySelector"}
      default: {}
      event: *text
      expression: *text
      jqFilter: *text
      jsonPath: *text
      parameter: *text
      path: *text
      supplied: {$ref: "#/definitions/Empty"}
  Metrics:
    <<: *object
    properties: {prometheus: {<<: *list, items: {$ref: "#/definitions/Metric"}}}
  Metric:
    <<: *object
    properties:
      counter: {$ref: "#/definitions/Counter"}
      gauge: {$ref: "#/definitions/Gauge"}
      help: *text
      histogram: {$ref: "#/definitions/Histogram"}
      labels: {<<: *list, items: {$ref: "#/definitions/Pair"}}
      name: *text
      when: *text
  Counter:
    <<: *object
    properties: {value: *text}
  Gauge:
    <<: *object
    properties: {operation: *text, realtime: *boolean, value: *text}
  Histogram:
    <<: *object
    properties: {buckets: {<<: *list, items: *scalar}, value: *text}
  Pair:
    <<: *object
    properties: {key: *text, value: *text}

  # Artifacts.
  Location:
    <<: *object
    properties: &Location
      archiveLogs: *boolean
      artifactory: {$ref: "#/definitions/Artifactory"}
      azure: {$ref: "#/definitions/Azure"}
      gcs: {$ref: "#/definitions/GCS"}
      git: {$ref: "#/definitions/Git"}
      hdfs: {$ref: "#/definitions/HDFS"}
      http: {$ref: "#/definitions/Download"}
      oss: {$ref: "#/definitions/OSS"}
      plugin: {$ref: "#/definitions/StorePlugin"}
      raw: {$ref: "#/definitions/Raw"}
      s3: {$ref: "#/definitions/S3"}
  Artifact:
    <<: *object
    properties:
      <<: *Location
      archive: {$ref: "#/definitions/Archive"}
      artifactGC: {$ref: "#/definitions/ArtifactGC"}
      deleted: *boolean
      from: *text
      fromExpression: *text
      globalName: *text
      mode: *integer
      name: *text
      optional: *boolean
      path: *text
      recurseMode: *boolean
      subPath: *text
  Archive:
    <<: *object
    properties:
      none: {$ref: "#/definitions/Empty"}
      tar: {$ref: "#/definitions/Tar"}
      zip: {$ref: "#/definitions/Empty"}
  Tar:
    <<: *object
    properties: {compressionLevel: *integer}
  ArtifactGC:
    <<: *object
    properties: &ArtifactGC {<<: *Strategy, podMetadata: {$ref: "#/definitions/Metadata"}, serviceAccountName: *text}
  SpecArtifactGC:
    <<: *object
    properties: {<<: *ArtifactGC, forceFinalizerRemoval: *boolean, podSpecPatch: *text}
  Repository:
    <<: *object
    properties: {configMap: *text, key: *text}
  Login:
    <<: *object
    properties: &Login
      passwordSecret: {$ref: "#/definitions/core.v1.SecretKeySelector"}
      usernameSecret: {$ref: "#/definitions/core.v1.SecretKeySelector"}
  Artifactory:
    <<: *object
    properties: {<<: *Login, url: *text}
  Azure:
    <<: *object
    properties:
      accountKeySecret: {$ref: "#/definitions/core.v1.SecretKeySelector"}
      blob: *text
      container: *text
      endpoint: *text
      useSDKCreds: *boolean
  GCS:
    <<: *object
    properties:
      bucket: *text
      key: *text
      serviceAccountKeySecret: {$ref: "#/definitions/core.v1.SecretKeySelector"}
  Git:
    <<: *object
    properties:
      <<: *Login
      branch: *text
      depth: *integer
      disableSubmodules: *boolean
      fetch: {<<: *list, items: *text}
      insecureIgnoreHostKey: *boolean
      insecureSkipTLS: *boolean
      repo: *text
      revision: *text
      singleBranch: *boolean
      sshPrivateKeySecret: {$ref: "#/definitions/core.v1.SecretKeySelector"}
  HDFS:
    <<: *object
    properties:
      addresses: {<<: *list, items: *text}
      dataTransferProtection: *text
      force: *boolean
      hdfsUser: *text
      krbCCacheSecret: {$ref: "#/definitions/core.v1.SecretKeySelector"}
      krbConfigConfigMap: {$ref: "#/definitions/core.v1.ConfigMapKeySelector"}
      krbKeytabSecret: {$ref: "#/definitions/core.v1.SecretKeySelector"}
      krbRealm: *text
      krbServicePrincipalName: *text
      krbUsername: *text
      path: *text
  Download:
    <<: *object
    properties:
      auth: {$ref: "#/definitions/Auth"}
      headers: {<<: *list, items: {$ref: "#/definitions/Header"}}
      saveStreamViaFile: *boolean
      url: *text
  Auth:
    <<: *object
    properties:
      basicAuth: {$ref: "#/definitions/Login"}
      clientCert: {$ref: "#/definitions/ClientCert"}
      oauth2: {$ref: "#/definitions/OAuth2"}
  ClientCert:
    <<: *object
    properties:
      clientCertSecret: {$ref: "#/definitions/core.v1.SecretKeySelector"}
      clientKeySecret: {$ref: "#/definitions/core.v1.SecretKeySelector"}
  OAuth2:
    <<: *object
    properties:
      clientIDSecret: {$ref: "#/definitions/core.v1.SecretKeySelector"}
      clientSecretSecret: {$ref: "#/definitions/core.v1.SecretKeySelector"}
      endpointParams: {<<: *list, items: {$ref: "#/definitions/Pair"}}
      scopes: {<<: *list, items: *text}
      tokenURLSecret: {$ref: "#/definitions/core.v1.SecretKeySelector"}
  Bucket:
    <<: *object
    properties: &Bucket
      accessKeySecret: {$ref: "#/definitions/core.v1.SecretKeySelector"}
      bucket: *text
      endpoint: *text
      key: *text
      secretKeySecret: {$ref: "#/definitions/core.v1.SecretKeySelector"}
      useSDKCreds: *boolean
  OSS:
    <<: *object
    properties:
      <<: *Bucket
      createBucketIfNotPresent: *boolean
      lifecycleRule: {$ref: "#/definitions/OSSLifecycle"}
      securityToken: *text
  OSSLifecycle:
    <<: *object
    properties: {markDeletionAfterDays: *integer, markInfrequentAccessAfterDays: *integer}
  S3:
    <<: *object
    properties:
      <<: *Bucket
      addressingStyle: *text
      caSecret: {$ref: "#/definitions/core.v1.SecretKeySelector"}
      createBucketIfNotPresent: {$ref: "#/definitions/NewBucket"}
      encryptionOptions: {$ref: "#/definitions/Encryption"}
      insecure: *boolean
      region: *text
      roleARN: *text
      sessionTokenSecret: {$ref: "#/definitions/core.v1.SecretKeySelector"}
  NewBucket:
    <<: *object
    properties: {objectLocking: *boolean}
  Encryption:
    <<: *object
    properties:
      enableEncryption: *boolean
      kmsEncryptionContext: *text
      kmsKeyId: *text
      serverSideCustomerKeySecret: {$ref: "#/definitions/core.v1.SecretKeySelector"}
  StorePlugin:
    <<: *object
    properties: {configuration: *text, connectionTimeoutSeconds: *integer, key: *text, name: *text}
  Raw:
    <<: *object
    properties: {data: *text}

  # A Workflow as the API serves it, which is what claims see.
  Served:
    <<: *object
    properties: {<<: *Workflow, status: {$ref: "#/definitions/Status"}}
  StoredObject:
    <<: *object
    properties: {files: {<<: *map, additionalProperties: *text}, format: *text, key: *text, size: *integer, text: *text}
  StoreRequest:
    <<: *object
    properties:
      headers: {<<: *map, additionalProperties: *text}
      key: *text
      method: *text
      path: *text
      query: {<<: *map, additionalProperties: *text}
      seconds: {}
      text: *text
      verb: *text
  ServedByAlias: {<<: *map, additionalProperties: {$ref: "#/definitions/Served"}}
  Status:
    <<: *object
    properties:
      artifactGCStatus: {$ref: "#/definitions/GCStatus"}
      artifactRepositoryRef: {}
      compressedNodes: *text
      conditions: {<<: *list, items: {$ref: "#/definitions/Condition"}}
      estimatedDuration: *integer
      finishedAt: *text
      message: *text
      nodes: {<<: *map, additionalProperties: {$ref: "#/definitions/Node"}}
      offloadNodeStatusVersion: *text
      outputs: {$ref: "#/definitions/Outputs"}
      persistentVolumeClaims: {<<: *list, items: {$ref: "#/definitions/core.v1.Volume"}}
      phase: *text
      progress: *text
      resourcesDuration: {<<: *map, additionalProperties: *integer}
      startedAt: *text
      storedTemplates: {<<: *map, additionalProperties: {$ref: "#/definitions/Template"}}
      storedWorkflowTemplateSpec: {$ref: "#/definitions/Spec"}
      synchronization: {$ref: "#/definitions/LockStatus"}
      taskResultsCompletionStatus: {<<: *map, additionalProperties: *boolean}
  Node:
    <<: *object
    properties:
      boundaryID: *text
      children: {<<: *list, items: *text}
      daemoned: *boolean
      displayName: *text
      estimatedDuration: *integer
      failedPodRestarts: *integer
      finishedAt: *text
      hostNodeName: *text
      id: *text
      inputs: {$ref: "#/definitions/Values"}
      memoizationStatus: {$ref: "#/definitions/MemoStatus"}
      message: *text
      name: *text
      nodeFlag: {$ref: "#/definitions/NodeFlag"}
      outboundNodes: {<<: *list, items: *text}
      outputs: {$ref: "#/definitions/Outputs"}
      phase: *text
      podIP: *text
      progress: *text
      resourcesDuration: {<<: *map, additionalProperties: *integer}
      restartingPodUID: *text
      startedAt: *text
      synchronizationStatus: {$ref: "#/definitions/Waiting"}
      taskResultSynced: *boolean
      templateName: *text
      templateRef: {$ref: "#/definitions/TemplateRef"}
      templateScope: *text
      type: *text
  NodeFlag:
    <<: *object
    properties: {hooked: *boolean, retried: *boolean}
  Condition:
    <<: *object
    properties: {message: *text, status: *text, type: *text}
  GCStatus:
    <<: *object
    properties:
      notSpecified: *boolean
      podsRecouped: {<<: *map, additionalProperties: *boolean}
      strategiesProcessed: {<<: *map, additionalProperties: *boolean}
  MemoStatus:
    <<: *object
    properties: {cacheName: *text, hit: *boolean, key: *text}
  Waiting:
    <<: *object
    properties: {waiting: *text}
  LockStatus:
    <<: *object
    properties: {mutex: {$ref: "#/definitions/MutexStatus"}, semaphore: {$ref: "#/definitions/SemaphoreStatus"}}
  MutexStatus:
    <<: *object
    properties:
      holding: {<<: *list, items: {$ref: "#/definitions/MutexHolder"}}
      waiting: {<<: *list, items: {$ref: "#/definitions/MutexHolder"}}
  MutexHolder:
    <<: *object
    properties: {holder: *text, mutex: *text}
  SemaphoreStatus:
    <<: *object
    properties:
      holding: {<<: *list, items: {$ref: "#/definitions/SemaphoreHolder"}}
      waiting: {<<: *list, items: {$ref: "#/definitions/SemaphoreHolder"}}
  SemaphoreHolder:
    <<: *object
    properties: {holders: {<<: *list, items: *text}, semaphore: *text}

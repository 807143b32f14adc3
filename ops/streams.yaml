# PyTorch marks self as written. Nothing is, and the mark would change its version.
- op: record_stream(Tensor self, Stream stream) -> ()
  doc: Keeps the memory of self, once it is freed, from reuse until the work queued on stream by then is done.
  autocast: follow
  cpu: {converts: true, strided: all}
  derivatives: none

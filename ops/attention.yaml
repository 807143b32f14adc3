# Attention, and the positions that go into it.

- op: scaled_dot_product_attention(Tensor query, Tensor key, Tensor value, Tensor? attn_mask=None, float dropout_p=0.0, bool is_causal=False, *, float? scale=None, bool enable_gqa=False) -> Tensor
  doc: Computes softmax(scale * query key^T + attn_mask) value for [..., heads, length, width], in memory linear in the length; a bool mask is true where a key is seen, and a query that sees none gives zeros.
  autocast: low
  composite: true

- op: _scaled_dot_product_attention(Tensor query, Tensor key, Tensor value, Tensor? attn_mask, float dropout_p, bool is_causal, float scale, Generator? generator) -> (Tensor output, Tensor statistics, Tensor seed)
  name: attention_forward
  doc: Gives the output for operands with equal batch sizes, and for backward each query's shift, such as its largest score, the reciprocal of its summed exponentials after that shift, and dropout's random stream.
  autocast: low
  cpu: {strided: [query, key, value, attn_mask]}
  derivatives:
    query, key, value, attn_mask: op_attention_backward(c, grad, query, key, value, attn_mask, output, statistics, seed, dropout_p, is_causal, scale, wanted >> 3 & 1)
    statistics: none
    seed: none

- op: _scaled_dot_product_attention_backward(Tensor gradient, Tensor query, Tensor key, Tensor value, Tensor? attn_mask, Tensor output, Tensor statistics, Tensor seed, float dropout_p, bool is_causal, float scale, bool for_mask) -> (Tensor query_gradient, Tensor key_gradient, Tensor value_gradient, Tensor score_gradient)
  name: attention_backward
  doc: Gives the gradients of query, key, value and the scores; the last is empty unless for_mask is set.
  autocast: follow
  cpu: {strided: [gradient, query, key, value, attn_mask, output]}
  derivatives: unavailable

- op: rotary_embedding(Tensor input, Tensor? positions=None, *, int offset=0, float base=10000.0, bool interleaved=False) -> Tensor
  doc: Turns pair i of each row of [..., length, width] by (position + offset) * base^(-2i / width); a pair is i and i + width / 2, or 2i and 2i + 1 if interleaved, and positions, which broadcast to [..., length], count from 0 unless given.
  autocast: follow
  composite: true

- op: _rotary_embedding(Tensor input, Tensor? positions, int offset, float[] frequencies, bool interleaved, bool inverse) -> Tensor
  name: rotate_pairs
  doc: Turns each pair forward or back at its own frequency, keeping the order of the dimensions in memory.
  autocast: follow
  cpu: {strided: [input]}
  derivatives:
    input: op_rotate_pairs(c, grad, positions, offset, frequencies, interleaved, !inverse)
    positions: none

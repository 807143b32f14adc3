/* The node of an op from the table. One piece of code serves all ops, led by their descriptors. */
#ifndef AUTOGRAD_OP_NODE_H
#define AUTOGRAD_OP_NODE_H

#include "autograd/node.h"
#include "dispatch/arguments.h"

/* Makes the node for a call that is about to run, and saves the inputs that its wanted gradients
 * need. The inputs' edges must be up to date, and recording off. For a low op it replaces the
 * activations among the call's arguments with the 16-bit copies that it saves. */
struct node *op_node_new(hst_ctx *c, struct call *call);

/* Tells the node what result `index` came to. Returns the edge into it, which has no node if the
 * result takes no gradient. It cannot fail. */
struct edge op_node_set_result(hst_ctx *c, struct node *node, int index, const hst_tensor *result);

#endif

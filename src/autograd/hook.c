#include "autograd/hook.h"

#include "autograd/engine.h"
#include "autograd/leaf.h"
#include "autograd/record.h"
#include "core/list.h"
#include "generated/op_functions.h"

#include <halfstep/autograd.h>

struct hst_hook {
    struct object object;
    hst_hook *next;
    int result;
    hst_hook_callback callback; /* NULL once removed */
    struct user_data user;
    _Atomic int running; /* a hook may remove itself, and its data must outlast that call */
};

static void destroy_hook(void *object) {
    user_data_release(&((hst_hook *)object)->user);
}

static struct object_class hook_class = {
    .name = "hook", .size = sizeof(hst_hook), .destroy = destroy_hook};

static void switch_off(hst_hook *hook) {
    hook->callback = NULL;
    if (hook->running == 0) {
        user_data_release(&hook->user);
    }
}

/* The callback of a retainer: a hook that gathers a recorded result's gradient in its holder. */
static void retain_gradient(hst_ctx *c, hst_tensor *gradient, hst_list *replacement, void *holder) {
    (void)replacement;
    leaf_accumulate(c, holder, gradient, c->modes.streams);
}

/* Finds the end of the users' hooks, dropping removed ones on the way. Retainers come after it, so
 * that they see what the others made of the gradient. */
static hst_hook **end_of_hooks(struct node *node) {
    hst_hook **link = &node->hooks;
    while (*link && (*link)->callback != retain_gradient) {
        hst_hook *hook = *link;
        if (hook->callback || hook->running > 0) {
            link = &hook->next;
        } else {
            *link = hook->next;
            object_release(hook);
        }
    }
    return link;
}

static void link_hook(hst_hook *hook, struct edge edge) {
    hst_hook **link = end_of_hooks(edge.node);
    hook->result = edge.index;
    hook->next = *link;
    *link = object_retain(hook);
}

hst_hook *hst_hook_add(hst_ctx *c, hst_tensor *tensor, hst_hook_callback callback, void *user,
                       hst_destructor destroy) {
    struct user_data data = {user, destroy};
    struct edge edge = {NULL, 0};
    if (tensor_accepts(c, __func__, "tensor", tensor) && !(edge = tensor_edge(c, tensor)).node) {
        context_fail(c, HST_ERR_GRADIENT, __func__, "the tensor does not require a gradient");
    } else if (!callback) {
        context_fail(c, HST_ERR_ARGUMENT, __func__, "callback is NULL");
    }
    hst_hook *hook = scope_adopt(c, object_new(c, &hook_class, __func__));
    if (!hook || !edge.node) {
        user_data_release(&data);
        return NULL;
    }
    hook->callback = callback;
    hook->user = data;
    link_hook(hook, edge);
    return hook;
}

/* The link to the tensor's retainer, which holds NULL if it has none. */
static hst_hook **find_retainer(const hst_tensor *tensor) {
    hst_hook **link = end_of_hooks(tensor->edge.node);
    while (*link && (*link)->user.pointer != tensor->holder) {
        link = &(*link)->next;
    }
    return link;
}

static void release_holder(void *holder) {
    node_release(holder);
}

void hooks_add_retainer(hst_ctx *c, const char *origin, const hst_tensor *tensor) {
    hst_hook *hook = *find_retainer(tensor) ? NULL : object_new(c, &hook_class, origin);
    if (hook) {
        hook->callback = retain_gradient;
        hook->user = (struct user_data){node_retain(tensor->holder), release_holder};
        link_hook(hook, tensor->edge);
        object_release(hook);
    }
}

void hooks_move_retainer(const hst_tensor *tensor, struct edge edge) {
    hst_hook **link = find_retainer(tensor);
    hst_hook *hook = *link;
    if (hook) {
        *link = hook->next;
        if (edge.node) {
            link_hook(hook, edge);
        }
        object_release(hook);
    }
}

hst_status hst_hook_remove(hst_ctx *c, hst_hook *hook) {
    if (context_accepts(c, __func__, "hook", hook, &hook_class)) {
        switch_off(hook);
    }
    return hst_error(c);
}

/* A hook that makes a 16-bit table's sparse gradient dense may leave it in f32. */
static bool has_fitting_type(const hst_tensor *given, const hst_tensor *seen,
                             const struct array *shape) {
    return given->array.dtype == gradient_type(given, shape) ||
           given->array.dtype == gradient_type(seen, shape);
}

static void replace_gradient(hst_ctx *c, hst_tensor **gradient, const struct array *shape,
                             const hst_list *replacement) {
    hst_tensor *given = replacement->count == 1 ? list_tensor_at(replacement, 0) : NULL;
    if (!given) {
        context_fail(c, HST_ERR_TYPE, "backward",
                     "a hook may replace a gradient with one tensor alone");
    } else if (!has_fitting_type(given, *gradient, shape) ||
               !array_same_sizes(&given->array, shape)) {
        context_fail(c, HST_ERR_SHAPE, "backward", "a hook replaced a gradient of %s with %s",
                     describe_array(shape).text, describe_array(&given->array).text);
    } else if (tensor_is_sparse(given) && !tensor_is_sparse(*gradient)) {
        context_fail(c, HST_ERR_TYPE, "backward",
                     "a hook replaced a strided gradient with a sparse one");
    } else if ((given = gradient_on_device(c, "a hook", given, tensor_device(*gradient)))) {
        hst_tensor *old = *gradient;
        *gradient = object_retain(given);
        object_release(old);
    }
}

static void run_hook(hst_ctx *c, hst_hook *hook, const struct array *shape, hst_tensor **gradient) {
    hst_scope scope = hst_scope_begin(c);
    hst_tensor *seen = op_to(c, *gradient, gradient_type(*gradient, shape));
    hst_list *replacement = hst_list_new(c);
    hst_scope inner = scope_begin_callback(c);
    if (inner) {
        hook->running++;
        hook->callback(c, seen, replacement, hook->user.pointer);
        hook->running--;
    }
    scope_end_callback(c, inner);
    if (context_ok(c) && replacement->count > 0) {
        replace_gradient(c, gradient, shape, replacement);
    }
    hst_scope_end(c, scope);
}

void hooks_run(hst_ctx *c, struct node *node, hst_tensor **gradients) {
    /* A hook may give its leaf another node, which takes the list along and may die at once. */
    hst_hook *hook = object_retain(node->hooks);
    while (hook && context_ok(c)) {
        if (hook->callback && gradients[hook->result]) {
            run_hook(c, hook, &node->results[hook->result], &gradients[hook->result]);
        }
        if (!hook->callback) {
            switch_off(hook);
        }
        hst_hook *next = object_retain(hook->next);
        object_release(hook);
        hook = next;
    }
    object_release(hook);
}

void hooks_release(struct node *node) {
    while (node->hooks) {
        hst_hook *hook = node->hooks;
        node->hooks = hook->next;
        hook->next = NULL;
        switch_off(hook);
        object_release(hook);
    }
}

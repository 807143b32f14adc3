/* Halfstep: training neural networks in automatic mixed precision. types.h states the rules. */
#ifndef HALFSTEP_HALFSTEP_H
#define HALFSTEP_HALFSTEP_H

#include <halfstep/autocast.h>
#include <halfstep/autograd.h>
#include <halfstep/backend.h>
#include <halfstep/checkpoint.h>
#include <halfstep/context.h>
#include <halfstep/device.h>
#include <halfstep/dispatch.h>
#include <halfstep/distributed.h>
#include <halfstep/doctor.h>
#include <halfstep/finetune.h>
#include <halfstep/foreach.h>
#include <halfstep/io.h>
#include <halfstep/library.h>
#include <halfstep/memory.h>
#include <halfstep/module.h>
#include <halfstep/nn.h>
#include <halfstep/observer.h>
#include <halfstep/ops.h>
#include <halfstep/optim.h>
#include <halfstep/plugin.h>
#include <halfstep/pretrained.h>
#include <halfstep/profiler.h>
#include <halfstep/random.h>
#include <halfstep/scaler.h>
#include <halfstep/sparse.h>
#include <halfstep/stream.h>
#include <halfstep/tensor.h>
#include <halfstep/tokenizer.h>
#include <halfstep/trace.h>
#include <halfstep/types.h>
#include <halfstep/value.h>

#endif

<abi-corpus version="2.1" soname="libhalfstep.so.0">
 <elf-function-symbols>
  <elf-symbol name="hst_abs" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_abs_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_abs_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_acos" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_acos_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_acos_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_adaptive_avg_pool1d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_adaptive_avg_pool2d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_adaptive_max_pool1d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_adaptive_max_pool1d_with_indices" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_adaptive_max_pool2d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_adaptive_max_pool2d_with_indices" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_add" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_add_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_add_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_add_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_add_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_add_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_add_scalar_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_add_scalar_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_add_scalar_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_add_scalar_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_add_scalar_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_add_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_add_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_add_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addcdiv" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addcdiv_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addcdiv_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addcdiv_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addcdiv_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addcdiv_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addcdiv_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addcmul" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addcmul_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addcmul_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addcmul_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addcmul_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addcmul_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addcmul_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addmm" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addmm_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addmm_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addmm_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addmm_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addmm_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_addmm_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_all" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_all_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_all_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_all_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_all_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_amax" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_amax_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_amax_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_amax_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_amax_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_amin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_amin_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_amin_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_amin_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_amin_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_amp_decorate" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_any" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_any_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_any_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_any_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_any_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_apply_dropout_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_apply_dropout_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_apply_dropout_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_arange" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_arange_from" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_arange_from_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_arange_from_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_arange_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_arange_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_argmax" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_argmax_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_argmax_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_argmax_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_argmax_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_argmin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_argmin_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_argmin_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_argmin_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_argmin_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_argsort" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_argsort_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_argsort_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_asin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_asin_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_asin_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_atan" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_atan2" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_atan2_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_atan2_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_atan_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_atan_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_autocast_begin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_autocast_dtype" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_autocast_policy" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_autocast_policy_begin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_avg_pool1d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_avg_pool1d_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_avg_pool1d_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_avg_pool2d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_avg_pool2d_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_avg_pool2d_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_backend_at" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_backend_register" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_backward" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_backward_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_backward_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_baddbmm" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_baddbmm_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_baddbmm_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_baddbmm_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_baddbmm_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_baddbmm_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_baddbmm_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_batch_norm" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_batch_norm_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_batch_norm_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bernoulli" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bernoulli_float_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bernoulli_float_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bernoulli_float_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bernoulli_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bernoulli_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bernoulli_tensor_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bernoulli_tensor_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bernoulli_tensor_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bernoulli_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bernoulli_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_binary_cross_entropy" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_binary_cross_entropy_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_binary_cross_entropy_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_binary_cross_entropy_with_logits" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_binary_cross_entropy_with_logits_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_binary_cross_entropy_with_logits_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_and" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_and_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_and_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_and_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_and_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_and_scalar_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_not" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_not_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_not_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_or" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_or_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_or_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_or_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_or_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_or_scalar_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_xor" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_xor_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_xor_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_xor_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_xor_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bitwise_xor_scalar_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bmm" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bmm_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_bool" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cat" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cat_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ceil" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ceil_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ceil_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_census_add_step" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_census_begin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_census_new" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_census_report" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_checkpoint_add" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_checkpoint_contents" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_checkpoint_get_position" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_checkpoint_get_value" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_checkpoint_load" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_checkpoint_new" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_checkpoint_open" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_checkpoint_open_memory" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_checkpoint_save" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_checkpoint_set_position" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_checkpoint_set_value" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_checkpoint_state" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_chunk" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clamp" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clamp_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clamp_max" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clamp_max_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clamp_max_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clamp_max_tensor" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clamp_max_tensor_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clamp_max_tensor_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clamp_min" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clamp_min_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clamp_min_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clamp_min_tensor" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clamp_min_tensor_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clamp_min_tensor_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clamp_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clamp_tensor" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clamp_tensor_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clamp_tensor_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clip_tensors_by_value_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clip_tensors_with_norm_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_clone" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_composite_register" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_contiguous" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_conv1d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_conv1d_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_conv1d_padding" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_conv1d_padding_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_conv1d_padding_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_conv1d_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_conv2d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_conv2d_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_conv2d_padding" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_conv2d_padding_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_conv2d_padding_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_conv2d_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_conv_transpose1d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_conv_transpose1d_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_conv_transpose1d_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_conv_transpose2d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_conv_transpose2d_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_conv_transpose2d_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_copy_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cos" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cos_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cos_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cosh" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cosh_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cosh_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cosine_similarity" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cosine_similarity_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cosine_similarity_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cpu_fallback" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cpu_fallback_calls" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cpu_isa" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cpu_kernel" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cross_entropy" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cross_entropy_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cross_entropy_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ctx_free" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ctx_new" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cumsum" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cumsum_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cumsum_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cumsum_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cumsum_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cumsum_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_cumsum_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_current_stream" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_default_generator" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_default_stream" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_derivative_register" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_detach" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_device_at" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_device_backend" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_device_count" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_device_get" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_device_index" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_device_name" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_device_parse" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_device_set" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_device_synchronize" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_diagnose" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_diagnose_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_diagnose_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_diagonal" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_diagonal_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_diagonal_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_div" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_div_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_div_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_div_rounded" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_div_rounded_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_div_rounded_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_div_rounded_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_div_rounded_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_div_rounded_scalar_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_div_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_div_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_div_scalar_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_dot" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_dot_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_drop" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_dropout" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_dropout_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_dropout_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_dtype_name" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_dtype_size" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_elu" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_elu_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_elu_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_embedding" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_embedding_bag" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_embedding_bag_adagrad_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_embedding_bag_adagrad_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_embedding_bag_adagrad_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_embedding_bag_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_embedding_bag_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_embedding_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_embedding_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_empty" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_empty_like" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_empty_like_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_empty_like_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_empty_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_empty_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_eq" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_eq_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_eq_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_eq_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_eq_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_eq_scalar_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_erf" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_erf_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_erf_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_error" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_error_clear" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_error_message" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_error_set" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_event_new" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_event_query" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_event_record" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_event_synchronize" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_exp" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_exp2" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_exp2_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_exp2_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_exp_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_exp_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_expand" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_expand_as" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_expm1" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_expm1_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_expm1_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_eye" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_eye_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_eye_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_fake_quantize_abs_max" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_fake_quantize_moving_average" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_fake_quantize_moving_average_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_fake_quantize_moving_average_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_fill_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_finetune" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_finetune_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_finetune_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_flatten" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_flatten_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_flatten_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_flip" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_float" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_floor" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_floor_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_floor_divide" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_floor_divide_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_floor_divide_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_floor_divide_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_floor_divide_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_floor_divide_scalar_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_floor_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_abs" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_abs_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_acos" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_acos_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_add" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_add_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_add_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_add_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_add_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_add_scalar_list" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_add_scalar_list_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_add_tensor" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_add_tensor_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_add_tensor_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_add_tensor_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_add_tensor_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_add_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_add_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_addcdiv_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_addcdiv_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_addcdiv_scalar_list" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_addcdiv_scalar_list_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_addcdiv_tensor" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_addcdiv_tensor_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_addcmul_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_addcmul_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_addcmul_scalar_list" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_addcmul_scalar_list_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_addcmul_tensor" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_addcmul_tensor_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_asin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_asin_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_atan" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_atan_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_calls" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_ceil" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_ceil_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_clamp_max" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_clamp_max_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_clamp_max_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_clamp_max_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_clamp_max_scalar_list" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_clamp_max_scalar_list_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_clamp_min" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_clamp_min_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_clamp_min_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_clamp_min_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_clamp_min_scalar_list" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_clamp_min_scalar_list_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_copy_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_copy_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_copy_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_cos" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_cos_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_cosh" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_cosh_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_div" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_div_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_div_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_div_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_div_scalar_list" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_div_scalar_list_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_div_tensor" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_div_tensor_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_erf" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_erf_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_exp" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_exp2" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_exp2_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_exp_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_expm1" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_expm1_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_fill_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_fill_scalar_list_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_floor" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_floor_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_lerp" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_lerp_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_lerp_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_lerp_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_lerp_scalar_list" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_lerp_scalar_list_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_log" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_log10" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_log10_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_log1p" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_log1p_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_log2" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_log2_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_log_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_maximum" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_maximum_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_maximum_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_maximum_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_maximum_scalar_list" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_maximum_scalar_list_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_minimum" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_minimum_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_minimum_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_minimum_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_minimum_scalar_list" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_minimum_scalar_list_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_mul" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_mul_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_mul_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_mul_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_mul_scalar_list" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_mul_scalar_list_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_mul_tensor" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_mul_tensor_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_neg" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_neg_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_norm" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_norm_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_norm_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_pow" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_pow_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_pow_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_pow_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_pow_scalar_and_tensor" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_pow_scalar_list" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_pow_scalar_list_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_reciprocal" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_reciprocal_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_round" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_round_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_rsqrt" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_rsqrt_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_sigmoid" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_sigmoid_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_sign" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_sign_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_sin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_sin_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_sinh" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_sinh_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_sqrt" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_sqrt_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_square" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_square_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_sub" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_sub_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_sub_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_sub_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_sub_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_sub_scalar_list" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_sub_scalar_list_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_sub_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_sub_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_tan" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_tan_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_tanh" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_tanh_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_trunc" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_trunc_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_unscale_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_foreach_zero_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_forward" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_full" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_full_like" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_full_like_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_full_like_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_full_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_full_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_function_call" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_function_call_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_function_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_gather" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_gather_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_gather_ranges" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ge" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ge_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ge_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ge_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ge_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ge_scalar_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_gelu" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_gelu_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_gelu_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_gelu_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_gelu_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_gelu_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_gelu_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_generator_define" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_generator_draw" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_generator_get_position" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_generator_load_state" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_generator_new" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_generator_seed" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_generator_set_position" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_generator_state" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_get_total_norm" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_grad" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_grad_enabled" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_grad_mode_begin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_gradients" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_group_broadcast_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_group_join" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_group_join_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_group_norm" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_group_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_group_rank" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_group_shard" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_group_size" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_group_sum_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_gt" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_gt_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_gt_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_gt_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_gt_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_gt_scalar_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_hardtanh" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_hardtanh_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_hardtanh_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_hardtanh_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_hardtanh_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_hardtanh_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_hardtanh_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_hook_add" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_hook_remove" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_host_reads" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_huber_loss" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_huber_loss_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_huber_loss_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_idx_read" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_index" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_index_add" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_index_add_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_index_add_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_index_add_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_index_add_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_index_add_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_index_add_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_index_put_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_index_select" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_index_select_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_int" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_interpolate" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_interpolate_evenly" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_interpolate_evenly_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_interpolate_evenly_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_interpolate_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_interpolate_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_is_leaf" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_isfinite" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_isinf" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_isnan" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_item" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_kaiming_normal_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_kaiming_normal_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_kaiming_normal_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_kaiming_uniform_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_kaiming_uniform_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_kaiming_uniform_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_kernel_register" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_kl_div" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_kl_div_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_kl_div_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_l1_loss" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_l1_loss_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_l1_loss_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_layer_norm" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_le" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_le_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_le_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_le_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_le_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_le_scalar_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_leaky_relu" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_leaky_relu_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_leaky_relu_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_lerp" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_lerp_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_lerp_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_lerp_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_lerp_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_lerp_scalar_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_linear" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_linear_cross_entropy" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_linear_cross_entropy_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_linear_cross_entropy_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_linear_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_linspace" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_linspace_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_linspace_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_list_append" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_list_append_tensor" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_list_count" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_list_find_tensor" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_list_name" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_list_new" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_list_peek" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_list_tensor" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_log" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_log10" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_log10_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_log10_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_log1p" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_log1p_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_log1p_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_log2" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_log2_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_log2_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_log_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_log_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_log_softmax" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_log_softmax_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_log_softmax_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_log_softmax_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_log_softmax_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_logical_and" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_logical_and_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_logical_and_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_logical_not" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_logical_not_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_logical_not_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_logical_or" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_logical_or_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_logical_or_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_logical_xor" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_logical_xor_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_logical_xor_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_logsigmoid" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_logsigmoid_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_logsumexp" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_logsumexp_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_logsumexp_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_logsumexp_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_logsumexp_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_lt" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_lt_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_lt_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_lt_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_lt_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_lt_scalar_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_masked_fill" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_masked_fill_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_masked_fill_tensor" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_masked_fill_tensor_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_masked_select" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_matmul" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_max" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_max_dim" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_max_dim_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_max_dim_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_max_dim_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_max_dim_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_max_other" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_max_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_max_pool1d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_max_pool1d_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_max_pool1d_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_max_pool1d_with_indices" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_max_pool1d_with_indices_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_max_pool1d_with_indices_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_max_pool2d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_max_pool2d_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_max_pool2d_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_max_pool2d_with_indices" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_max_pool2d_with_indices_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_max_pool2d_with_indices_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_maximum" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_maximum_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_maximum_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_mean" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_mean_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_mean_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_mean_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_mean_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_memory_empty_cache" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_memory_read" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_memory_reset_peak" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_memory_set_limit" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_min" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_min_dim" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_min_dim_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_min_dim_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_min_dim_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_min_dim_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_min_other" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_min_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_minimum" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_minimum_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_minimum_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_mm" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_mm_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_modes_apply" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_modes_capture" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_add" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_add_buffer" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_add_parameter" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_buffer" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_buffers" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_call" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_child" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_child_count" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_child_name" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_clone" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_copy_state" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_is_training" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_kind" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_load_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_load_state" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_load_state_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_new" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_parameter" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_parameters" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_path" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_path_begin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_path_set" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_set_autocast" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_set_parameter" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_set_requires_grad" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_set_training" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_state" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_to_channels_last" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_module_to_device" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_movedim" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_mse_loss" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_mse_loss_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_mse_loss_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_mul" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_mul_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_mul_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_mul_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_mul_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_mul_scalar_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_multinomial" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_multinomial_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_multinomial_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_multinomial_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_multinomial_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_mv" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nan_to_num" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nan_to_num_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nan_to_num_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nan_to_num_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nan_to_num_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nan_to_num_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nan_to_num_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_narrow" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ne" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ne_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ne_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ne_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ne_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ne_scalar_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_neg" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_neg_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_neg_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nll_loss" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nll_loss_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nll_loss_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_adaptive_avg_pool2d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_adaptive_max_pool2d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_attention_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_avg_pool1d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_avg_pool1d_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_avg_pool2d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_avg_pool2d_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_batch_norm" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_batch_norm_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_conv1d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_conv1d_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_conv2d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_conv2d_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_conv_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_conv_transpose2d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_conv_transpose2d_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_cosine_similarity" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_dropout" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_embedding" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_embedding_bag" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_embedding_bag_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_embedding_bag_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_embedding_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_embedding_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_fake_quantize_abs_max" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_fake_quantize_moving_average" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_flatten" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_gelu" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_gelu_tanh" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_group_norm" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_group_norm_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_identity" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_layer_norm" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_layer_norm_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_leaky_relu" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_linear" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_linear_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_linear_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_log_softmax" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_loss" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_loss_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_loss_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_max_pool1d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_max_pool1d_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_max_pool2d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_max_pool2d_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_norm_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_pool_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_relu" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_rms_norm" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_rms_norm_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_rotary_embedding" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_rotary_embedding_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_rotary_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_self_attention" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_self_attention_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_sequential" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_sigmoid" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_silu" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_softmax" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_softplus" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_softplus_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_softplus_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_sparse_to_dense" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_sparse_to_dense_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_sparse_to_dense_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_tanh" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_unflatten" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_upsample" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_upsample_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nn_upsample_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_no_grad_begin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nonzero" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_nonzero_indices" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_norm" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_norm_named" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_norm_named_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_norm_named_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_norm_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_norm_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_norm_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_norm_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_normal_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_normal_float_float" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_normal_float_float_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_normal_float_float_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_normal_float_tensor" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_normal_float_tensor_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_normal_float_tensor_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_normal_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_normal_tensor_float" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_normal_tensor_float_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_normal_tensor_float_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_normal_tensor_tensor" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_normal_tensor_tensor_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_normal_tensor_tensor_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_normal_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_normalize" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_normalize_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_normalize_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_npy_read" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_observer_begin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_observer_leave" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ok" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_one_hot" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ones" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ones_like" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ones_like_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ones_like_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ones_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_ones_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_op_arguments" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_op_at" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_op_autocast" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_op_backends" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_op_call" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_op_call_named" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_op_count" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_op_defaults" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_op_define" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_op_define_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_op_define_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_op_doc" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_op_find" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_op_name" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_op_positional_count" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_op_returns" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_op_set_autocast" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_op_signature" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_op_undefine" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_adagrad" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_adagrad_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_adagrad_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_adam" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_adam_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_adam_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_adamw" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_adamw_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_adamw_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_add_group" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_applied_steps" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_backward" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_backward_step" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_cosine_schedule" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_cosine_schedule_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_get" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_grad_norm" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_join" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_linear_schedule" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_linear_schedule_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_load_state" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_lr" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_master" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_moments" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_rowwise_adagrad" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_rowwise_adagrad_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_rowwise_adagrad_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_scaled" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_set" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_set_clip_norm" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_set_clip_value" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_set_compact" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_set_lr" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_set_matching" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_set_skip_non_finite" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_sgd" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_sgd_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_sgd_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_skipped_steps" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_state" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_step" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_step_schedule" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_step_schedule_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_take_masters" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_warmup_schedule" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_was_applied" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_optim_zero_grad" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_outer" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_pad" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_pad_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_pad_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_permute" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_phase_name" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_plugin_load" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_policy_allow" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_policy_at_level" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_policy_deny" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_policy_json" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_policy_level" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_policy_load" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_policy_new" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_policy_parse" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_policy_save" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_pow" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_pow_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_pow_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_pow_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_pow_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_pow_scalar_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_pretrained_load" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_pretrained_load_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_pretrained_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_prod" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_prod_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_prod_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_prod_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_prod_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_profile_begin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_profile_dropped" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_profile_new" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_profile_new_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_profile_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_profile_save_trace" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_profile_summarize" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_rand" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_rand_like" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_rand_like_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_rand_like_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_rand_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_rand_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randint" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randint_from" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randint_from_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randint_from_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randint_like" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randint_like_from" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randint_like_from_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randint_like_from_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randint_like_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randint_like_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randint_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randint_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randn" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randn_like" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randn_like_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randn_like_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randn_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randn_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_random_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_random_from_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_random_from_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_random_from_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_random_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_random_to_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_random_to_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_random_to_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_random_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randperm" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randperm_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_randperm_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_reciprocal" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_reciprocal_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_reciprocal_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_recompute" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_record_stream" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_registration_remove" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_release" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_relu" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_relu6" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_relu6_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_relu6_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_relu_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_relu_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_remainder" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_remainder_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_remainder_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_remainder_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_remainder_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_remainder_scalar_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_repeat" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_repeat_interleave" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_replica_exchange" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_replica_new" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_replica_new_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_replica_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_replica_set_count" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_replica_set_deferred" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_report_finding" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_report_json" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_report_policy" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_report_save_html" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_report_summary" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_requires_grad" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_reshape" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_reshape_as" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_retain" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_retain_grad" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_rms_norm" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_roll" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_rotary_embedding" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_rotary_embedding_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_rotary_embedding_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_round" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_round_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_round_decimals" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_round_decimals_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_round_decimals_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_round_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_rsqrt" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_rsqrt_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_rsqrt_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_rsub" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_rsub_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_rsub_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_rsub_scalar_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_rsub_scalar_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_rsub_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_safetensors_dtype" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_safetensors_metadata" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_safetensors_open" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_safetensors_open_memory" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_safetensors_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_safetensors_shapes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_safetensors_tensor" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_safetensors_tensors" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_safetensors_write" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_safetensors_write_to" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_safetensors_write_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scalar_pow" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scalar_pow_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scalar_remainder" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scaled_dot_product_attention" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scaled_dot_product_attention_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scaled_dot_product_attention_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scaler_get" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scaler_get_scale" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scaler_is_stuck" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scaler_load_state" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scaler_new" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scaler_new_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scaler_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scaler_scale" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scaler_set" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scaler_set_scale" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scaler_state" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scaler_step" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scaler_unscale" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scaler_update" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scatter" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scatter_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scatter_add" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scatter_add_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scatter_add_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scatter_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scatter_value" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scatter_value_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scatter_value_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_schedule_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scope_begin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scope_end" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scope_escape" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_scope_return" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_seed" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_select" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_set_data" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_set_default_generator" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_set_grad" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_set_requires_grad" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_set_threads" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_set_warning_callback" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sigmoid" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sigmoid_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sigmoid_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sign" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sign_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sign_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_silu" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_silu_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_silu_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sin_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sin_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sinh" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sinh_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sinh_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_slice" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_smooth_l1_loss" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_smooth_l1_loss_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_smooth_l1_loss_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_softmax" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_softmax_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_softmax_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_softmax_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_softmax_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_softplus" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_softplus_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_softplus_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_softplus_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_softplus_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sort" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sort_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sort_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sort_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sort_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_span_begin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_span_end" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sparse_coalesce" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sparse_is_coalesced" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sparse_new" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sparse_rows" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sparse_to_dense" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sparse_to_dense_with_presence" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sparse_to_ranges" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sparse_values" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_split" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_split_sizes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sqrt" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sqrt_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sqrt_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_square" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_square_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_square_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_squeeze" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_stack" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_status_text" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_std" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_std_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_std_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_std_unbiased" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_std_unbiased_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_std_unbiased_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_std_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_std_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_stream_begin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_stream_device" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_stream_id" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_stream_native" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_stream_new" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_stream_query" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_stream_synchronize" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_stream_wait_event" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_stream_wait_stream" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sub" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sub_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sub_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sub_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sub_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sub_scalar_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sub_scalar_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sub_scalar_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sub_scalar_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sub_scalar_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sub_scalar_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sub_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sub_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sub_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sum" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sum_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sum_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sum_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_sum_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_summary_at" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_summary_count" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_summary_table" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_t" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tan" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tan_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tan_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tanh" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tanh_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tanh_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tensor_count" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tensor_data" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tensor_describe" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tensor_device" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tensor_dtype" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tensor_from" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tensor_layout" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tensor_rank" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tensor_read" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tensor_size" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tensor_stride" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tensor_wrap" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tensor_wrap_on" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tensor_write" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_threads" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_to" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_to_channels_last" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_to_dense" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_to_device" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tokenizer_decode" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tokenizer_encode" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tokenizer_load" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_topk" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_topk_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_topk_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_topk_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_topk_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_trace_at" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_trace_begin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_trace_count" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_trace_dropped" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_trace_new" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_trace_table" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_transport_register" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_transpose" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tril" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tril_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_tril_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_triu" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_triu_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_triu_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_trunc" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_trunc_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_trunc_normal_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_trunc_normal_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_trunc_normal_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_trunc_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_unbind" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_unflatten" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_uniform_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_uniform_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_uniform_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_unmanaged_begin" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_unsqueeze" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_bilinear2d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_bilinear2d_backward" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_bilinear2d_backward_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_bilinear2d_backward_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_bilinear2d_backward_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_bilinear2d_backward_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_bilinear2d_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_bilinear2d_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_bilinear2d_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_bilinear2d_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_nearest1d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_nearest1d_backward" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_nearest1d_backward_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_nearest1d_backward_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_nearest1d_backward_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_nearest1d_backward_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_nearest1d_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_nearest1d_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_nearest1d_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_nearest1d_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_nearest2d" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_nearest2d_backward" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_nearest2d_backward_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_nearest2d_backward_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_nearest2d_backward_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_nearest2d_backward_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_nearest2d_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_nearest2d_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_nearest2d_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_upsample_nearest2d_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_var" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_var_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_var_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_var_unbiased" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_var_unbiased_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_var_unbiased_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_var_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_var_with_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_version" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_view" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_view_as" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_where" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_where_out" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_where_scalar" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_where_scalar_other" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_where_scalar_self" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_xavier_normal_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_xavier_normal_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_xavier_normal_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_xavier_uniform_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_xavier_uniform_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_xavier_uniform_with_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_zero_" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_zeros" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_zeros_like" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_zeros_like_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_zeros_like_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_zeros_options_init" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  <elf-symbol name="hst_zeros_with" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
 </elf-function-symbols>
 <abi-instr address-size="64" path="decorate.c" language="LANG_C11">
  <type-decl name="bool" size-in-bits="8" id="c894953d" />
  <type-decl name="char" size-in-bits="8" id="a84c031d" />
  <type-decl name="double" size-in-bits="64" id="a0eb0f08" />
  <enum-decl name="hst_dtype" id="d3f7aba4">
   <underlying-type type-id="9cac1fee" />
   <enumerator name="HST_DTYPE_NONE" value="-1" />
   <enumerator name="HST_F32" value="0" />
   <enumerator name="HST_F16" value="1" />
   <enumerator name="HST_BF16" value="2" />
   <enumerator name="HST_F64" value="3" />
   <enumerator name="HST_I64" value="4" />
   <enumerator name="HST_I32" value="5" />
   <enumerator name="HST_U8" value="6" />
   <enumerator name="HST_BOOL" value="7" />
  </enum-decl>
  <enum-decl name="hst_phase" id="ff6003d7">
   <underlying-type type-id="9cac1fee" />
   <enumerator name="HST_PHASE_FORWARD" value="0" />
   <enumerator name="HST_PHASE_BACKWARD" value="1" />
   <enumerator name="HST_PHASE_RECOMPUTE" value="2" />
  </enum-decl>
  <enum-decl name="hst_status" id="ae381d22">
   <underlying-type type-id="9cac1fee" />
   <enumerator name="HST_OK" value="0" />
   <enumerator name="HST_ERR_ARGUMENT" value="1" />
   <enumerator name="HST_ERR_SHAPE" value="2" />
   <enumerator name="HST_ERR_TYPE" value="3" />
   <enumerator name="HST_ERR_INDEX" value="4" />
   <enumerator name="HST_ERR_HANDLE" value="5" />
   <enumerator name="HST_ERR_STATE" value="6" />
   <enumerator name="HST_ERR_GRADIENT" value="7" />
   <enumerator name="HST_ERR_UNSUPPORTED" value="8" />
   <enumerator name="HST_ERR_NO_MEMORY" value="9" />
   <enumerator name="HST_ERR_NOT_FOUND" value="10" />
   <enumerator name="HST_ERR_CORRUPT" value="11" />
   <enumerator name="HST_ERR_NO_SPACE" value="12" />
   <enumerator name="HST_ERR_IO" value="13" />
   <enumerator name="HST_ERR_CALLBACK" value="14" />
   <enumerator name="HST_ERR_DEVICE" value="15" />
   <enumerator name="HST_ERR_EXISTS" value="16" />
  </enum-decl>
  <type-decl name="int" size-in-bits="32" id="95e97e5e" />
  <array-type-def dimensions="1" type-id="9da381c4" size-in-bits="512" id="e9d3a943">
   <subrange length="8" type-id="f0981eeb" id="56e0c0b1" />
  </array-type-def>
  <type-decl name="long int" size-in-bits="64" id="95e97e5f" />
  <class-decl name="hst_ctx" is-struct="yes" visibility="default" id="4551ef76" is-declaration-only="yes">
      </class-decl>
  <class-decl name="hst_list" is-struct="yes" visibility="default" id="70670f19" is-declaration-only="yes">
      </class-decl>
  <class-decl name="hst_module" is-struct="yes" visibility="default" id="6e7d2125" is-declaration-only="yes">
      </class-decl>
  <class-decl name="hst_scalar" size-in-bits="192" is-struct="yes" visibility="default" id="16334205">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="kind" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="integer" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="real" type-id="a0eb0f08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_tensor" is-struct="yes" visibility="default" id="7ffb439c" is-declaration-only="yes">
      </class-decl>
  <class-decl name="hst_value" size-in-bits="192" is-struct="yes" visibility="default" id="0a75e8c2">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="kind" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="as" type-id="ac5ab595" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="__int32_t" type-id="95e97e5e" id="33f57a65" />
  <typedef-decl name="__int64_t" type-id="95e97e5f" id="0c9942d2" />
  <typedef-decl name="__uint64_t" type-id="f0981eeb" id="8910171f" />
  <typedef-decl name="hst_ctx" type-id="4551ef76" id="5e3f1b09" />
  <typedef-decl name="hst_destructor" type-id="b7f9d8e6" id="b1ab9d9b" />
  <typedef-decl name="hst_device" type-id="3ff5601b" id="2be6cda6" />
  <typedef-decl name="hst_dtype" type-id="d3f7aba4" id="0fb2f910" />
  <typedef-decl name="hst_forward_callback" type-id="2374acab" id="6d9de8ad" />
  <typedef-decl name="hst_generator" type-id="89b63b2a" id="4d09e7c1" />
  <typedef-decl name="hst_hook" type-id="a29c8e42" id="df5c5e4b" />
  <typedef-decl name="hst_list" type-id="70670f19" id="45ee1914" />
  <typedef-decl name="hst_module" type-id="6e7d2125" id="8a350204" />
  <typedef-decl name="hst_optim" type-id="464adda4" id="e59ac193" />
  <typedef-decl name="hst_phase" type-id="ff6003d7" id="08e4d883" />
  <typedef-decl name="hst_policy" type-id="cfa541f7" id="9b16fcc6" />
  <typedef-decl name="hst_scalar" type-id="16334205" id="4df28a60" />
  <typedef-decl name="hst_scope" type-id="9c313c2d" id="6b6e0f88" />
  <typedef-decl name="hst_status" type-id="ae381d22" id="aa2938f6" />
  <typedef-decl name="hst_stream" type-id="43b8b0cd" id="06f6cfd4" />
  <typedef-decl name="hst_tensor" type-id="7ffb439c" id="17b8f165" />
  <typedef-decl name="hst_value" type-id="0a75e8c2" id="c8d59305" />
  <typedef-decl name="hst_warning_callback" type-id="f30b7aa7" id="188a711e" />
  <typedef-decl name="int32_t" type-id="33f57a65" id="3ff5601b" />
  <typedef-decl name="int64_t" type-id="0c9942d2" id="9da381c4" />
  <typedef-decl name="size_t" type-id="f0981eeb" id="b59d7dce" />
  <typedef-decl name="uint64_t" type-id="8910171f" id="9c313c2d" />
  <union-decl name="__anonymous_union__" size-in-bits="64" is-anonymous="yes" visibility="default" id="ac5ab595">
   <data-member access="public">
    <var-decl name="integer" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public">
    <var-decl name="real" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public">
    <var-decl name="text" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public">
    <var-decl name="tensor" type-id="b406573a" visibility="default" />
   </data-member>
   <data-member access="public">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
   <data-member access="public">
    <var-decl name="stream" type-id="528c8a0d" visibility="default" />
   </data-member>
   <data-member access="public">
    <var-decl name="list" type-id="93edcac1" visibility="default" />
   </data-member>
   <data-member access="public">
    <var-decl name="integers" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public">
    <var-decl name="reals" type-id="a6370261" visibility="default" />
   </data-member>
   <data-member access="public">
    <var-decl name="tensors" type-id="996c13fd" visibility="default" />
   </data-member>
   <data-member access="public">
    <var-decl name="scalars" type-id="536c180e" visibility="default" />
   </data-member>
  </union-decl>
  <type-decl name="unnamed-enum-underlying-type-32" is-anonymous="yes" size-in-bits="32" alignment-in-bits="32" id="9cac1fee" />
  <type-decl name="unsigned long int" size-in-bits="64" id="f0981eeb" />
  <qualified-type-def type-id="c894953d" const="yes" id="4ab96a04" />
  <pointer-type-def type-id="4ab96a04" size-in-bits="64" id="cfe2266a" />
  <qualified-type-def type-id="a84c031d" const="yes" id="9b45d938" />
  <pointer-type-def type-id="9b45d938" size-in-bits="64" id="80f4b756" />
  <qualified-type-def type-id="80f4b756" const="yes" id="b99c00c9" />
  <pointer-type-def type-id="b99c00c9" size-in-bits="64" id="13956559" />
  <qualified-type-def type-id="a0eb0f08" const="yes" id="c80c3491" />
  <pointer-type-def type-id="c80c3491" size-in-bits="64" id="a6370261" />
  <qualified-type-def type-id="4df28a60" const="yes" id="c75e4850" />
  <pointer-type-def type-id="c75e4850" size-in-bits="64" id="536c180e" />
  <qualified-type-def type-id="9da381c4" const="yes" id="f07b7694" />
  <pointer-type-def type-id="f07b7694" size-in-bits="64" id="505bed1a" />
  <pointer-type-def type-id="5e3f1b09" size-in-bits="64" id="c5e3188c" />
  <pointer-type-def type-id="4d09e7c1" size-in-bits="64" id="7a79fb08" />
  <pointer-type-def type-id="df5c5e4b" size-in-bits="64" id="8a5ba9d0" />
  <pointer-type-def type-id="45ee1914" size-in-bits="64" id="93edcac1" />
  <pointer-type-def type-id="8a350204" size-in-bits="64" id="25f8ea05" />
  <pointer-type-def type-id="e59ac193" size-in-bits="64" id="09831902" />
  <qualified-type-def type-id="09831902" const="yes" id="bd4e0a0d" />
  <pointer-type-def type-id="bd4e0a0d" size-in-bits="64" id="28d9fb65" />
  <pointer-type-def type-id="9b16fcc6" size-in-bits="64" id="6f16531f" />
  <pointer-type-def type-id="06f6cfd4" size-in-bits="64" id="528c8a0d" />
  <pointer-type-def type-id="17b8f165" size-in-bits="64" id="b406573a" />
  <qualified-type-def type-id="b406573a" const="yes" id="28eb4e05" />
  <pointer-type-def type-id="28eb4e05" size-in-bits="64" id="996c13fd" />
  <pointer-type-def type-id="b406573a" size-in-bits="64" id="75fb0e30" />
  <pointer-type-def type-id="b3738d83" size-in-bits="64" id="f30b7aa7" />
  <pointer-type-def type-id="d9eb52d7" size-in-bits="64" id="2374acab" />
  <pointer-type-def type-id="c5c76c9c" size-in-bits="64" id="b7f9d8e6" />
  <pointer-type-def type-id="48b5725f" size-in-bits="64" id="eaa32e2f" />
  <pointer-type-def type-id="eaa32e2f" size-in-bits="64" id="63e171df" />
  <class-decl name="hst_generator" is-struct="yes" visibility="default" id="89b63b2a" is-declaration-only="yes">
      </class-decl>
  <class-decl name="hst_hook" is-struct="yes" visibility="default" id="a29c8e42" is-declaration-only="yes">
      </class-decl>
  <class-decl name="hst_optim" is-struct="yes" visibility="default" id="464adda4" is-declaration-only="yes">
      </class-decl>
  <class-decl name="hst_policy" is-struct="yes" visibility="default" id="cfa541f7" is-declaration-only="yes">
      </class-decl>
  <class-decl name="hst_stream" is-struct="yes" visibility="default" id="43b8b0cd" is-declaration-only="yes">
      </class-decl>
  <type-decl name="void" id="48b5725f" />
  <function-decl name="hst_amp_decorate" mangled-name="hst_amp_decorate" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_amp_decorate">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <parameter type-id="0fb2f910" name="dtype" />
   <parameter type-id="28d9fb65" name="optims" />
   <parameter type-id="9da381c4" name="optim_count" />
   <parameter type-id="13956559" name="excluded" />
   <parameter type-id="9da381c4" name="excluded_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-type size-in-bits="64" id="b3738d83">
   <parameter type-id="80f4b756" />
   <parameter type-id="eaa32e2f" />
   <return type-id="48b5725f" />
  </function-type>
  <function-type size-in-bits="64" id="d9eb52d7">
   <parameter type-id="c5e3188c" />
   <parameter type-id="25f8ea05" />
   <parameter type-id="93edcac1" />
   <parameter type-id="93edcac1" />
   <parameter type-id="eaa32e2f" />
   <return type-id="48b5725f" />
  </function-type>
  <function-type size-in-bits="64" id="c5c76c9c">
   <parameter type-id="eaa32e2f" />
   <return type-id="48b5725f" />
  </function-type>
 </abi-instr>
 <abi-instr address-size="64" path="explicit.c" language="LANG_C11">
  <class-decl name="hst_optim" is-struct="yes" visibility="default" id="464adda4" is-declaration-only="yes">
      </class-decl>
  <class-decl name="hst_scaler" is-struct="yes" visibility="default" id="1e2a5441" is-declaration-only="yes">
      </class-decl>
  <class-decl name="hst_scaler_options" size-in-bits="576" is-struct="yes" visibility="default" id="b0473c94">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="init_scale" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="growth_factor" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="backoff_factor" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="growth_interval" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="hysteresis" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="min_scale" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="dynamic" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="512">
    <var-decl name="enabled" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_scaler" type-id="1e2a5441" id="55e99c9c" />
  <typedef-decl name="hst_scaler_options" type-id="b0473c94" id="4e40c6c1" />
  <pointer-type-def type-id="55e99c9c" size-in-bits="64" id="7dd5d079" />
  <pointer-type-def type-id="9da381c4" size-in-bits="64" id="cb785ebf" />
  <function-decl name="hst_scaler_unscale" mangled-name="hst_scaler_unscale" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scaler_unscale">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="7dd5d079" name="scaler" />
   <parameter type-id="09831902" name="optim" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_scaler_step" mangled-name="hst_scaler_step" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scaler_step">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="7dd5d079" name="scaler" />
   <parameter type-id="09831902" name="optim" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_scaler_update" mangled-name="hst_scaler_update" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scaler_update">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="7dd5d079" name="scaler" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="losses.c" language="LANG_C11">
  <function-decl name="hst_scaler_scale" mangled-name="hst_scaler_scale" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scaler_scale">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="7dd5d079" name="scaler" />
   <parameter type-id="b406573a" name="loss" />
   <return type-id="b406573a" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="scaled_optim.c" language="LANG_C11">
  <function-decl name="hst_optim_scaled" mangled-name="hst_optim_scaled" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_scaled">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="7dd5d079" name="scaler" />
   <return type-id="09831902" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="scaler.c" language="LANG_C11">
  <qualified-type-def type-id="4e40c6c1" const="yes" id="061925f1" />
  <pointer-type-def type-id="061925f1" size-in-bits="64" id="749697c1" />
  <pointer-type-def type-id="4e40c6c1" size-in-bits="64" id="43bafe52" />
  <function-decl name="hst_scaler_options_init" mangled-name="hst_scaler_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scaler_options_init">
   <parameter type-id="43bafe52" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_scaler_new_with" mangled-name="hst_scaler_new_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scaler_new_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="749697c1" name="options" />
   <return type-id="7dd5d079" />
  </function-decl>
  <function-decl name="hst_scaler_new" mangled-name="hst_scaler_new" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scaler_new">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="7dd5d079" />
  </function-decl>
  <function-decl name="hst_scaler_set_scale" mangled-name="hst_scaler_set_scale" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scaler_set_scale">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="7dd5d079" name="scaler" />
   <parameter type-id="a0eb0f08" name="scale" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_scaler_get_scale" mangled-name="hst_scaler_get_scale" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scaler_get_scale">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="7dd5d079" name="scaler" />
   <return type-id="a0eb0f08" />
  </function-decl>
  <function-decl name="hst_scaler_is_stuck" mangled-name="hst_scaler_is_stuck" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scaler_is_stuck">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="7dd5d079" name="scaler" />
   <return type-id="c894953d" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="state.c" language="LANG_C11">
  <function-decl name="hst_scaler_get" mangled-name="hst_scaler_get" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scaler_get">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="7dd5d079" name="scaler" />
   <parameter type-id="80f4b756" name="name" />
   <return type-id="a0eb0f08" />
  </function-decl>
  <function-decl name="hst_scaler_set" mangled-name="hst_scaler_set" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scaler_set">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="7dd5d079" name="scaler" />
   <parameter type-id="80f4b756" name="name" />
   <parameter type-id="a0eb0f08" name="value" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_scaler_state" mangled-name="hst_scaler_state" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scaler_state">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="7dd5d079" name="scaler" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_scaler_load_state" mangled-name="hst_scaler_load_state" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scaler_load_state">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="7dd5d079" name="scaler" />
   <parameter type-id="93edcac1" name="state" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="trace.c" language="LANG_C11">
  <class-decl name="hst_trace" is-struct="yes" visibility="default" id="81a30336" is-declaration-only="yes">
      </class-decl>
  <class-decl name="hst_trace_record" size-in-bits="768" is-struct="yes" visibility="default" id="ea62ae8a">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="op" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="module" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="forward_op" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="depth" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="inputs" type-id="6e1bed1e" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="input_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="results" type-id="6e1bed1e" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="512">
    <var-decl name="result_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="576">
    <var-decl name="compute" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="640">
    <var-decl name="phase" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="704">
    <var-decl name="status" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_trace" type-id="81a30336" id="926b1ccd" />
  <typedef-decl name="hst_trace_record" type-id="ea62ae8a" id="07f9b693" />
  <qualified-type-def type-id="0fb2f910" const="yes" id="ca2c8900" />
  <pointer-type-def type-id="ca2c8900" size-in-bits="64" id="6e1bed1e" />
  <qualified-type-def type-id="07f9b693" const="yes" id="6bd77023" />
  <pointer-type-def type-id="6bd77023" size-in-bits="64" id="cd255e2b" />
  <pointer-type-def type-id="926b1ccd" size-in-bits="64" id="9a65b5bc" />
  <function-decl name="hst_trace_new" mangled-name="hst_trace_new" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_trace_new">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="limit" />
   <return type-id="9a65b5bc" />
  </function-decl>
  <function-decl name="hst_trace_begin" mangled-name="hst_trace_begin" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_trace_begin">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9a65b5bc" name="trace" />
   <return type-id="6b6e0f88" />
  </function-decl>
  <function-decl name="hst_trace_count" mangled-name="hst_trace_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_trace_count">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9a65b5bc" name="trace" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_trace_dropped" mangled-name="hst_trace_dropped" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_trace_dropped">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9a65b5bc" name="trace" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_trace_at" mangled-name="hst_trace_at" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_trace_at">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9a65b5bc" name="trace" />
   <parameter type-id="9da381c4" name="index" />
   <return type-id="cd255e2b" />
  </function-decl>
  <function-decl name="hst_trace_table" mangled-name="hst_trace_table" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_trace_table">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9a65b5bc" name="trace" />
   <parameter type-id="9da381c4" name="max_depth" />
   <return type-id="80f4b756" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="policy.c" language="LANG_C11">
  <enum-decl name="hst_level" id="1e271846">
   <underlying-type type-id="9cac1fee" />
   <enumerator name="HST_LEVEL_NONE" value="-1" />
   <enumerator name="HST_O1" value="1" />
   <enumerator name="HST_O2" value="2" />
  </enum-decl>
  <class-decl name="hst_policy" is-struct="yes" visibility="default" id="cfa541f7" is-declaration-only="yes">
      </class-decl>
  <typedef-decl name="hst_level" type-id="1e271846" id="6bbf9812" />
  <function-decl name="hst_policy_new" mangled-name="hst_policy_new" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_policy_new">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="6bbf9812" name="level" />
   <return type-id="6f16531f" />
  </function-decl>
  <function-decl name="hst_policy_at_level" mangled-name="hst_policy_at_level" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_policy_at_level">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="6f16531f" name="policy" />
   <parameter type-id="6bbf9812" name="level" />
   <return type-id="6f16531f" />
  </function-decl>
  <function-decl name="hst_policy_allow" mangled-name="hst_policy_allow" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_policy_allow">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="6f16531f" name="policy" />
   <parameter type-id="80f4b756" name="op" />
   <parameter type-id="80f4b756" name="modules" />
   <return type-id="6f16531f" />
  </function-decl>
  <function-decl name="hst_policy_deny" mangled-name="hst_policy_deny" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_policy_deny">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="6f16531f" name="policy" />
   <parameter type-id="80f4b756" name="op" />
   <parameter type-id="80f4b756" name="modules" />
   <return type-id="6f16531f" />
  </function-decl>
  <function-decl name="hst_policy_level" mangled-name="hst_policy_level" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_policy_level">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="6f16531f" name="policy" />
   <return type-id="6bbf9812" />
  </function-decl>
  <function-decl name="hst_policy_json" mangled-name="hst_policy_json" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_policy_json">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="6f16531f" name="policy" />
   <return type-id="80f4b756" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="policy_json.c" language="LANG_C11">
  <function-decl name="hst_policy_parse" mangled-name="hst_policy_parse" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_policy_parse">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="text" />
   <return type-id="6f16531f" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="region.c" language="LANG_C11">
  <function-decl name="hst_autocast_begin" mangled-name="hst_autocast_begin" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_autocast_begin">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="0fb2f910" name="dtype" />
   <return type-id="6b6e0f88" />
  </function-decl>
  <function-decl name="hst_autocast_policy_begin" mangled-name="hst_autocast_policy_begin" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_autocast_policy_begin">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="0fb2f910" name="dtype" />
   <parameter type-id="6f16531f" name="policy" />
   <return type-id="6b6e0f88" />
  </function-decl>
  <function-decl name="hst_autocast_dtype" mangled-name="hst_autocast_dtype" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_autocast_dtype">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="0fb2f910" />
  </function-decl>
  <function-decl name="hst_autocast_policy" mangled-name="hst_autocast_policy" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_autocast_policy">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="6f16531f" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="backward.c" language="LANG_C11">
  <class-decl name="hst_backward_options" size-in-bits="576" is-struct="yes" visibility="default" id="069b0971">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="gradient" type-id="b406573a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="keep_graph" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="create_graph" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="inputs" type-id="996c13fd" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="inputs_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="more_roots" type-id="996c13fd" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="more_gradients" type-id="996c13fd" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="512">
    <var-decl name="more_count" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_backward_options" type-id="069b0971" id="6e57e140" />
  <qualified-type-def type-id="6e57e140" const="yes" id="9ccaf330" />
  <pointer-type-def type-id="9ccaf330" size-in-bits="64" id="ed7cb1ee" />
  <pointer-type-def type-id="6e57e140" size-in-bits="64" id="69d6ec59" />
  <function-decl name="hst_backward_options_init" mangled-name="hst_backward_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_backward_options_init">
   <parameter type-id="69d6ec59" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_backward_with" mangled-name="hst_backward_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_backward_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="root" />
   <parameter type-id="ed7cb1ee" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_backward" mangled-name="hst_backward" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_backward">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="root" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_gradients" mangled-name="hst_gradients" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_gradients">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="root" />
   <parameter type-id="ed7cb1ee" name="options" />
   <return type-id="93edcac1" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="function.c" language="LANG_C11">
  <class-decl name="hst_function_options" size-in-bits="128" is-struct="yes" visibility="default" id="846799f4">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="autocast" type-id="80f4b756" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_function_callback" type-id="e6e929ab" id="e2a1aa52" />
  <typedef-decl name="hst_function_options" type-id="846799f4" id="68928d89" />
  <qualified-type-def type-id="68928d89" const="yes" id="01bdb9f9" />
  <pointer-type-def type-id="01bdb9f9" size-in-bits="64" id="90ab8729" />
  <pointer-type-def type-id="68928d89" size-in-bits="64" id="931e0182" />
  <pointer-type-def type-id="d5dae347" size-in-bits="64" id="e6e929ab" />
  <function-decl name="hst_function_options_init" mangled-name="hst_function_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_function_options_init">
   <parameter type-id="931e0182" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_function_call_with" mangled-name="hst_function_call_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_function_call_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="name" />
   <parameter type-id="e2a1aa52" name="forward" />
   <parameter type-id="e2a1aa52" name="backward" />
   <parameter type-id="93edcac1" name="inputs" />
   <parameter type-id="eaa32e2f" name="user" />
   <parameter type-id="b1ab9d9b" name="destroy" />
   <parameter type-id="90ab8729" name="given" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_function_call" mangled-name="hst_function_call" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_function_call">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="name" />
   <parameter type-id="e2a1aa52" name="forward" />
   <parameter type-id="e2a1aa52" name="backward" />
   <parameter type-id="93edcac1" name="inputs" />
   <parameter type-id="eaa32e2f" name="user" />
   <parameter type-id="b1ab9d9b" name="destroy" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-type size-in-bits="64" id="d5dae347">
   <parameter type-id="c5e3188c" />
   <parameter type-id="93edcac1" />
   <parameter type-id="93edcac1" />
   <parameter type-id="93edcac1" />
   <parameter type-id="eaa32e2f" />
   <return type-id="48b5725f" />
  </function-type>
 </abi-instr>
 <abi-instr address-size="64" path="hook.c" language="LANG_C11">
  <class-decl name="hst_hook" is-struct="yes" visibility="default" id="a29c8e42" is-declaration-only="yes">
      </class-decl>
  <typedef-decl name="hst_hook_callback" type-id="66e03d9a" id="eeee5e17" />
  <pointer-type-def type-id="9c66bc58" size-in-bits="64" id="66e03d9a" />
  <function-decl name="hst_hook_add" mangled-name="hst_hook_add" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_hook_add">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <parameter type-id="eeee5e17" name="callback" />
   <parameter type-id="eaa32e2f" name="user" />
   <parameter type-id="b1ab9d9b" name="destroy" />
   <return type-id="8a5ba9d0" />
  </function-decl>
  <function-decl name="hst_hook_remove" mangled-name="hst_hook_remove" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_hook_remove">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="8a5ba9d0" name="hook" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-type size-in-bits="64" id="9c66bc58">
   <parameter type-id="c5e3188c" />
   <parameter type-id="b406573a" />
   <parameter type-id="93edcac1" />
   <parameter type-id="eaa32e2f" />
   <return type-id="48b5725f" />
  </function-type>
 </abi-instr>
 <abi-instr address-size="64" path="leaf.c" language="LANG_C11">
  <function-decl name="hst_set_requires_grad" mangled-name="hst_set_requires_grad" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_set_requires_grad">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <parameter type-id="c894953d" name="requires_grad" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_requires_grad" mangled-name="hst_requires_grad" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_requires_grad">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="c894953d" />
  </function-decl>
  <function-decl name="hst_is_leaf" mangled-name="hst_is_leaf" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_is_leaf">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="c894953d" />
  </function-decl>
  <function-decl name="hst_grad" mangled-name="hst_grad" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_grad">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_retain_grad" mangled-name="hst_retain_grad" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_retain_grad">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_set_grad" mangled-name="hst_set_grad" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_set_grad">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <parameter type-id="b406573a" name="gradient" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_set_data" mangled-name="hst_set_data" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_set_data">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <parameter type-id="b406573a" name="data" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="recompute.c" language="LANG_C11">
  <class-decl name="hst_generator" is-struct="yes" visibility="default" id="89b63b2a" is-declaration-only="yes">
      </class-decl>
  <class-decl name="hst_generator_table" size-in-bits="320" is-struct="yes" visibility="default" id="5b25b181">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="draw" type-id="eca6441b" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="seed" type-id="2fbcf823" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="get_state" type-id="f6210d03" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="set_state" type-id="f6210d03" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_block_callback" type-id="b0f16d89" id="8c9046b1" />
  <typedef-decl name="hst_generator_table" type-id="5b25b181" id="9a31758e" />
  <pointer-type-def type-id="9c313c2d" size-in-bits="64" id="5d6479ae" />
  <pointer-type-def type-id="1e82644d" size-in-bits="64" id="b0f16d89" />
  <pointer-type-def type-id="d9d87a6f" size-in-bits="64" id="f6210d03" />
  <pointer-type-def type-id="bdeb1507" size-in-bits="64" id="2fbcf823" />
  <pointer-type-def type-id="a8ccdc2f" size-in-bits="64" id="eca6441b" />
  <function-decl name="hst_recompute" mangled-name="hst_recompute" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_recompute">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="8c9046b1" name="block" />
   <parameter type-id="93edcac1" name="inputs" />
   <parameter type-id="eaa32e2f" name="user" />
   <parameter type-id="b1ab9d9b" name="destroy" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-type size-in-bits="64" id="1e82644d">
   <parameter type-id="c5e3188c" />
   <parameter type-id="93edcac1" />
   <parameter type-id="93edcac1" />
   <parameter type-id="eaa32e2f" />
   <return type-id="48b5725f" />
  </function-type>
  <function-type size-in-bits="64" id="d9d87a6f">
   <parameter type-id="c5e3188c" />
   <parameter type-id="93edcac1" />
   <parameter type-id="eaa32e2f" />
   <return type-id="48b5725f" />
  </function-type>
  <function-type size-in-bits="64" id="a8ccdc2f">
   <parameter type-id="c5e3188c" />
   <parameter type-id="5d6479ae" />
   <parameter type-id="9da381c4" />
   <parameter type-id="eaa32e2f" />
   <return type-id="48b5725f" />
  </function-type>
  <function-type size-in-bits="64" id="bdeb1507">
   <parameter type-id="c5e3188c" />
   <parameter type-id="9c313c2d" />
   <parameter type-id="eaa32e2f" />
   <return type-id="48b5725f" />
  </function-type>
 </abi-instr>
 <abi-instr address-size="64" path="record.c" language="LANG_C11">
  <function-decl name="hst_grad_mode_begin" mangled-name="hst_grad_mode_begin" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_grad_mode_begin">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="c894953d" name="enabled" />
   <return type-id="6b6e0f88" />
  </function-decl>
  <function-decl name="hst_no_grad_begin" mangled-name="hst_no_grad_begin" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_no_grad_begin">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="6b6e0f88" />
  </function-decl>
  <function-decl name="hst_grad_enabled" mangled-name="hst_grad_enabled" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_grad_enabled">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="c894953d" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="error.c" language="LANG_C11">
  <function-decl name="hst_status_text" mangled-name="hst_status_text" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_status_text">
   <parameter type-id="aa2938f6" name="status" />
   <return type-id="80f4b756" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="file.c" language="LANG_C11">
  <class-decl name="hst_checkpoint_file" is-struct="yes" visibility="default" id="8fef4fbe" is-declaration-only="yes">
      </class-decl>
  <class-decl name="hst_safetensors" is-struct="yes" visibility="default" id="a4fcb81e" is-declaration-only="yes">
      </class-decl>
  <typedef-decl name="hst_checkpoint_file" type-id="8fef4fbe" id="a43de751" />
  <typedef-decl name="hst_safetensors" type-id="a4fcb81e" id="c297e481" />
  <pointer-type-def type-id="a43de751" size-in-bits="64" id="dc62c624" />
  <pointer-type-def type-id="c297e481" size-in-bits="64" id="d41d4564" />
  <pointer-type-def type-id="c8d59305" size-in-bits="64" id="e7f37390" />
  <function-decl name="hst_checkpoint_open" mangled-name="hst_checkpoint_open" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_checkpoint_open">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="path" />
   <return type-id="dc62c624" />
  </function-decl>
  <function-decl name="hst_checkpoint_open_memory" mangled-name="hst_checkpoint_open_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_checkpoint_open_memory">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="eaa32e2f" name="bytes" />
   <parameter type-id="9da381c4" name="size" />
   <parameter type-id="eaa32e2f" name="user" />
   <parameter type-id="b1ab9d9b" name="release" />
   <return type-id="dc62c624" />
  </function-decl>
  <function-decl name="hst_checkpoint_contents" mangled-name="hst_checkpoint_contents" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_checkpoint_contents">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="dc62c624" name="file" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_checkpoint_state" mangled-name="hst_checkpoint_state" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_checkpoint_state">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="dc62c624" name="file" />
   <parameter type-id="80f4b756" name="name" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_checkpoint_get_value" mangled-name="hst_checkpoint_get_value" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_checkpoint_get_value">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="dc62c624" name="file" />
   <parameter type-id="80f4b756" name="name" />
   <parameter type-id="e7f37390" name="value" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_checkpoint_get_position" mangled-name="hst_checkpoint_get_position" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_checkpoint_get_position">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="dc62c624" name="file" />
   <parameter type-id="80f4b756" name="name" />
   <parameter type-id="5d6479ae" name="seed" />
   <parameter type-id="cb785ebf" name="epoch" />
   <parameter type-id="cb785ebf" name="sample" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="load.c" language="LANG_C11">
  <class-decl name="hst_checkpoint" is-struct="yes" visibility="default" id="4e04b327" is-declaration-only="yes">
      </class-decl>
  <typedef-decl name="hst_checkpoint" type-id="4e04b327" id="15cfcefa" />
  <pointer-type-def type-id="15cfcefa" size-in-bits="64" id="8038005f" />
  <function-decl name="hst_checkpoint_load" mangled-name="hst_checkpoint_load" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_checkpoint_load">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="8038005f" name="checkpoint" />
   <parameter type-id="dc62c624" name="file" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="save.c" language="LANG_C11">
  <function-decl name="hst_checkpoint_save" mangled-name="hst_checkpoint_save" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_checkpoint_save">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="8038005f" name="checkpoint" />
   <parameter type-id="80f4b756" name="path" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="set.c" language="LANG_C11">
  <qualified-type-def type-id="c8d59305" const="yes" id="4de540d5" />
  <pointer-type-def type-id="4de540d5" size-in-bits="64" id="9ee5516d" />
  <function-decl name="hst_checkpoint_new" mangled-name="hst_checkpoint_new" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_checkpoint_new">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="8038005f" />
  </function-decl>
  <function-decl name="hst_checkpoint_add" mangled-name="hst_checkpoint_add" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_checkpoint_add">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="8038005f" name="checkpoint" />
   <parameter type-id="80f4b756" name="name" />
   <parameter type-id="eaa32e2f" name="handle" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_checkpoint_set_value" mangled-name="hst_checkpoint_set_value" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_checkpoint_set_value">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="8038005f" name="checkpoint" />
   <parameter type-id="80f4b756" name="name" />
   <parameter type-id="9ee5516d" name="value" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_checkpoint_set_position" mangled-name="hst_checkpoint_set_position" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_checkpoint_set_position">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="8038005f" name="checkpoint" />
   <parameter type-id="80f4b756" name="name" />
   <parameter type-id="9c313c2d" name="seed" />
   <parameter type-id="9da381c4" name="epoch" />
   <parameter type-id="9da381c4" name="sample" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="context.c" language="LANG_C11">
  <function-decl name="hst_ctx_new" mangled-name="hst_ctx_new" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ctx_new">
   <return type-id="c5e3188c" />
  </function-decl>
  <function-decl name="hst_ctx_free" mangled-name="hst_ctx_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ctx_free">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_set_threads" mangled-name="hst_set_threads" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_set_threads">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="threads" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_threads" mangled-name="hst_threads" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_threads">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_set_warning_callback" mangled-name="hst_set_warning_callback" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_set_warning_callback">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="188a711e" name="warn" />
   <parameter type-id="eaa32e2f" name="user" />
   <parameter type-id="b1ab9d9b" name="destroy" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_ok" mangled-name="hst_ok" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ok">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="c894953d" />
  </function-decl>
  <function-decl name="hst_error" mangled-name="hst_error" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_error">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_error_message" mangled-name="hst_error_message" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_error_message">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="80f4b756" />
  </function-decl>
  <function-decl name="hst_error_clear" mangled-name="hst_error_clear" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_error_clear">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_error_set" mangled-name="hst_error_set" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_error_set">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="aa2938f6" name="status" />
   <parameter type-id="80f4b756" name="message" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="device.c" language="LANG_C11">
  <function-decl name="hst_device_at" mangled-name="hst_device_at" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_device_at">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="2be6cda6" name="device" />
   <parameter type-id="9da381c4" name="index" />
   <return type-id="2be6cda6" />
  </function-decl>
  <function-decl name="hst_device_name" mangled-name="hst_device_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_device_name">
   <parameter type-id="2be6cda6" name="device" />
   <return type-id="80f4b756" />
  </function-decl>
  <function-decl name="hst_device_backend" mangled-name="hst_device_backend" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_device_backend">
   <parameter type-id="2be6cda6" name="device" />
   <return type-id="80f4b756" />
  </function-decl>
  <function-decl name="hst_device_index" mangled-name="hst_device_index" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_device_index">
   <parameter type-id="2be6cda6" name="device" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_device_count" mangled-name="hst_device_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_device_count">
   <parameter type-id="2be6cda6" name="device" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_backend_at" mangled-name="hst_backend_at" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_backend_at">
   <parameter type-id="9da381c4" name="position" />
   <return type-id="2be6cda6" />
  </function-decl>
  <function-decl name="hst_device_get" mangled-name="hst_device_get" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_device_get">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="2be6cda6" name="device" />
   <parameter type-id="80f4b756" name="name" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_device_set" mangled-name="hst_device_set" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_device_set">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="2be6cda6" name="device" />
   <parameter type-id="80f4b756" name="name" />
   <parameter type-id="9da381c4" name="value" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="dtype.c" language="LANG_C11">
  <function-decl name="hst_dtype_name" mangled-name="hst_dtype_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_dtype_name">
   <parameter type-id="0fb2f910" name="dtype" />
   <return type-id="80f4b756" />
  </function-decl>
  <function-decl name="hst_dtype_size" mangled-name="hst_dtype_size" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_dtype_size">
   <parameter type-id="0fb2f910" name="dtype" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_int" mangled-name="hst_int" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_int">
   <parameter type-id="9da381c4" name="value" />
   <return type-id="4df28a60" />
  </function-decl>
  <function-decl name="hst_float" mangled-name="hst_float" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_float">
   <parameter type-id="a0eb0f08" name="value" />
   <return type-id="4df28a60" />
  </function-decl>
  <function-decl name="hst_bool" mangled-name="hst_bool" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bool">
   <parameter type-id="c894953d" name="value" />
   <return type-id="4df28a60" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="event.c" language="LANG_C11">
  <array-type-def dimensions="1" type-id="a84c031d" size-in-bits="2048" id="d1617432">
   <subrange length="256" type-id="f0981eeb" id="36e5b9fa" />
  </array-type-def>
  <class-decl name="hst_array" size-in-bits="1216" is-struct="yes" visibility="default" id="205b6ade">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="data" type-id="eaa32e2f" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="rank" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="sizes" type-id="e9d3a943" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="704">
    <var-decl name="strides" type-id="e9d3a943" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_backend" size-in-bits="1536" is-struct="yes" visibility="default" id="d39d79f7">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="name" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="device_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="user" type-id="eaa32e2f" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="allocate" type-id="d8cd4f1f" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="free" type-id="9fcb0c18" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="kernels" type-id="a8738721" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="kernel_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="512">
    <var-decl name="fallback" type-id="edd6eeed" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="576">
    <var-decl name="copy" type-id="a173acc9" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="640">
    <var-decl name="stream_new" type-id="75bd160c" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="704">
    <var-decl name="stream_query" type-id="b754cd38" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="768">
    <var-decl name="stream_synchronize" type-id="384905c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="832">
    <var-decl name="stream_wait" type-id="219414c6" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="896">
    <var-decl name="event_new" type-id="75bd160c" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="960">
    <var-decl name="event_free" type-id="4ae70611" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1024">
    <var-decl name="event_record" type-id="219414c6" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1088">
    <var-decl name="event_query" type-id="b754cd38" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1152">
    <var-decl name="event_synchronize" type-id="384905c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1216">
    <var-decl name="take_fault" type-id="bc2e3f3a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1280">
    <var-decl name="allocate_pinned" type-id="75bd160c" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1344">
    <var-decl name="free_pinned" type-id="97c3bf57" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1408">
    <var-decl name="get" type-id="b16161ef" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1472">
    <var-decl name="set" type-id="aaa66fb8" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_copy" size-in-bits="512" is-struct="yes" visibility="default" id="255e24fc">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="kind" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="to" type-id="eaa32e2f" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="from" type-id="eaa32e2f" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="bytes" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="index" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="stream" type-id="eaa32e2f" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="from_index" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_event" is-struct="yes" visibility="default" id="a4f18d77" is-declaration-only="yes">
      </class-decl>
  <class-decl name="hst_fault" size-in-bits="2048" is-struct="yes" visibility="default" id="d8269dd7">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="message" type-id="d1617432" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_kernel" size-in-bits="576" is-struct="yes" visibility="default" id="e3463160">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="signature" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="run" type-id="9523e92e" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="boxed" type-id="edd6eeed" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="user" type-id="eaa32e2f" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="strided" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="converts" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="promotes" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="512">
    <var-decl name="takes_weight_copies" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_kernel_call" size-in-bits="1024" is-struct="yes" visibility="default" id="d469e051">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="op" type-id="471a2943" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="user" type-id="eaa32e2f" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="backend_user" type-id="eaa32e2f" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="index" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="stream" type-id="eaa32e2f" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="compute" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="threads" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="512">
    <var-decl name="arguments" type-id="fa2df4c1" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="576">
    <var-decl name="argument_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="640">
    <var-decl name="results" type-id="a633b1a1" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="704">
    <var-decl name="result_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="768">
    <var-decl name="fail" type-id="ef78b097" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="832">
    <var-decl name="scratch" type-id="9e3349c3" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="896">
    <var-decl name="new_result" type-id="71b5e0df" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="960">
    <var-decl name="draw" type-id="fd29a9ce" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_operand" size-in-bits="192" is-struct="yes" visibility="default" id="b60e0fc6">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="kind" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="as" type-id="ac5ab597" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_stream" is-struct="yes" visibility="default" id="43b8b0cd" is-declaration-only="yes">
      </class-decl>
  <typedef-decl name="hst_array" type-id="205b6ade" id="156d3fe1" />
  <typedef-decl name="hst_backend" type-id="d39d79f7" id="011fa0d4" />
  <typedef-decl name="hst_boxed_function" type-id="2cdba56b" id="edd6eeed" />
  <typedef-decl name="hst_copy" type-id="255e24fc" id="a499f011" />
  <typedef-decl name="hst_event" type-id="a4f18d77" id="ee1fee84" />
  <typedef-decl name="hst_fault" type-id="d8269dd7" id="4bc3e3e8" />
  <typedef-decl name="hst_kernel" type-id="e3463160" id="b975bc41" />
  <typedef-decl name="hst_kernel_call" type-id="d469e051" id="4134c71e" />
  <typedef-decl name="hst_kernel_function" type-id="9b441b39" id="9523e92e" />
  <typedef-decl name="hst_op" type-id="0a02bf12" id="25c1a6ab" />
  <typedef-decl name="hst_operand" type-id="b60e0fc6" id="cbcadfe1" />
  <union-decl name="__anonymous_union__" size-in-bits="64" is-anonymous="yes" visibility="default" id="ac5ab597">
   <data-member access="public">
    <var-decl name="integer" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public">
    <var-decl name="real" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public">
    <var-decl name="text" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public">
    <var-decl name="array" type-id="a633b1a1" visibility="default" />
   </data-member>
   <data-member access="public">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
   <data-member access="public">
    <var-decl name="stream" type-id="eaa32e2f" visibility="default" />
   </data-member>
   <data-member access="public">
    <var-decl name="integers" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public">
    <var-decl name="reals" type-id="a6370261" visibility="default" />
   </data-member>
   <data-member access="public">
    <var-decl name="scalars" type-id="536c180e" visibility="default" />
   </data-member>
  </union-decl>
  <pointer-type-def type-id="c894953d" size-in-bits="64" id="d8e6b335" />
  <qualified-type-def type-id="156d3fe1" const="yes" id="ef975051" />
  <pointer-type-def type-id="ef975051" size-in-bits="64" id="a633b1a1" />
  <pointer-type-def type-id="0febef7b" size-in-bits="64" id="71b5e0df" />
  <qualified-type-def type-id="011fa0d4" const="yes" id="8456eb24" />
  <pointer-type-def type-id="8456eb24" size-in-bits="64" id="62d4070a" />
  <qualified-type-def type-id="a499f011" const="yes" id="9f3c0141" />
  <pointer-type-def type-id="9f3c0141" size-in-bits="64" id="16763b71" />
  <qualified-type-def type-id="b975bc41" const="yes" id="daf394d1" />
  <pointer-type-def type-id="daf394d1" size-in-bits="64" id="a8738721" />
  <qualified-type-def type-id="25c1a6ab" const="yes" id="03a0c7bb" />
  <pointer-type-def type-id="03a0c7bb" size-in-bits="64" id="471a2943" />
  <qualified-type-def type-id="cbcadfe1" const="yes" id="c97274f1" />
  <pointer-type-def type-id="c97274f1" size-in-bits="64" id="fa2df4c1" />
  <pointer-type-def type-id="ee1fee84" size-in-bits="64" id="9206025f" />
  <pointer-type-def type-id="4bc3e3e8" size-in-bits="64" id="262c3dff" />
  <pointer-type-def type-id="4134c71e" size-in-bits="64" id="be6a2369" />
  <pointer-type-def type-id="217c39ff" size-in-bits="64" id="2cdba56b" />
  <pointer-type-def type-id="346f7fdd" size-in-bits="64" id="9b441b39" />
  <pointer-type-def type-id="74ac832c" size-in-bits="64" id="fd29a9ce" />
  <pointer-type-def type-id="5d28de1b" size-in-bits="64" id="ef78b097" />
  <pointer-type-def type-id="007a542d" size-in-bits="64" id="a173acc9" />
  <pointer-type-def type-id="77bfa123" size-in-bits="64" id="b16161ef" />
  <pointer-type-def type-id="7e65d53e" size-in-bits="64" id="aaa66fb8" />
  <pointer-type-def type-id="8bab0688" size-in-bits="64" id="bc2e3f3a" />
  <pointer-type-def type-id="685165c3" size-in-bits="64" id="d8cd4f1f" />
  <pointer-type-def type-id="6072f262" size-in-bits="64" id="75bd160c" />
  <pointer-type-def type-id="69d06c96" size-in-bits="64" id="b754cd38" />
  <pointer-type-def type-id="2a6dc3b2" size-in-bits="64" id="384905c4" />
  <pointer-type-def type-id="ad24d4bc" size-in-bits="64" id="219414c6" />
  <pointer-type-def type-id="6b03b0fd" size-in-bits="64" id="4ae70611" />
  <pointer-type-def type-id="bbb1261e" size-in-bits="64" id="9fcb0c18" />
  <pointer-type-def type-id="73a3fbc3" size-in-bits="64" id="97c3bf57" />
  <pointer-type-def type-id="ba4d555f" size-in-bits="64" id="9e3349c3" />
  <class-decl name="hst_op" is-struct="yes" visibility="default" is-declaration-only="yes" id="0a02bf12" />
  <function-decl name="hst_event_new" mangled-name="hst_event_new" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_event_new">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="9206025f" />
  </function-decl>
  <function-decl name="hst_event_record" mangled-name="hst_event_record" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_event_record">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9206025f" name="event" />
   <parameter type-id="528c8a0d" name="stream" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_stream_wait_event" mangled-name="hst_stream_wait_event" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_stream_wait_event">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="528c8a0d" name="stream" />
   <parameter type-id="9206025f" name="event" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_event_query" mangled-name="hst_event_query" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_event_query">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9206025f" name="event" />
   <return type-id="c894953d" />
  </function-decl>
  <function-decl name="hst_event_synchronize" mangled-name="hst_event_synchronize" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_event_synchronize">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9206025f" name="event" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-type size-in-bits="64" id="0febef7b">
   <parameter type-id="be6a2369" />
   <parameter type-id="0fb2f910" />
   <parameter type-id="505bed1a" />
   <parameter type-id="9da381c4" />
   <return type-id="a633b1a1" />
  </function-type>
  <function-type size-in-bits="64" id="217c39ff">
   <parameter type-id="c5e3188c" />
   <parameter type-id="471a2943" />
   <parameter type-id="9ee5516d" />
   <parameter type-id="9da381c4" />
   <parameter type-id="93edcac1" />
   <parameter type-id="eaa32e2f" />
   <return type-id="aa2938f6" />
  </function-type>
  <function-type size-in-bits="64" id="346f7fdd">
   <parameter type-id="be6a2369" />
   <return type-id="aa2938f6" />
  </function-type>
  <function-type size-in-bits="64" id="5d28de1b">
   <parameter type-id="be6a2369" />
   <parameter type-id="aa2938f6" />
   <parameter type-id="80f4b756" />
   <return type-id="aa2938f6" />
  </function-type>
  <function-type size-in-bits="64" id="74ac832c">
   <parameter type-id="be6a2369" />
   <parameter type-id="7a79fb08" />
   <parameter type-id="5d6479ae" />
   <parameter type-id="5d6479ae" />
   <return type-id="aa2938f6" />
  </function-type>
  <function-type size-in-bits="64" id="007a542d">
   <parameter type-id="eaa32e2f" />
   <parameter type-id="16763b71" />
   <parameter type-id="262c3dff" />
   <return type-id="aa2938f6" />
  </function-type>
  <function-type size-in-bits="64" id="7e65d53e">
   <parameter type-id="eaa32e2f" />
   <parameter type-id="9da381c4" />
   <parameter type-id="80f4b756" />
   <parameter type-id="9da381c4" />
   <parameter type-id="262c3dff" />
   <return type-id="aa2938f6" />
  </function-type>
  <function-type size-in-bits="64" id="77bfa123">
   <parameter type-id="eaa32e2f" />
   <parameter type-id="9da381c4" />
   <parameter type-id="80f4b756" />
   <parameter type-id="cb785ebf" />
   <parameter type-id="262c3dff" />
   <return type-id="aa2938f6" />
  </function-type>
  <function-type size-in-bits="64" id="8bab0688">
   <parameter type-id="eaa32e2f" />
   <parameter type-id="9da381c4" />
   <parameter type-id="262c3dff" />
   <return type-id="aa2938f6" />
  </function-type>
  <function-type size-in-bits="64" id="685165c3">
   <parameter type-id="eaa32e2f" />
   <parameter type-id="9da381c4" />
   <parameter type-id="9da381c4" />
   <parameter type-id="63e171df" />
   <parameter type-id="262c3dff" />
   <return type-id="aa2938f6" />
  </function-type>
  <function-type size-in-bits="64" id="6072f262">
   <parameter type-id="eaa32e2f" />
   <parameter type-id="9da381c4" />
   <parameter type-id="63e171df" />
   <parameter type-id="262c3dff" />
   <return type-id="aa2938f6" />
  </function-type>
  <function-type size-in-bits="64" id="69d06c96">
   <parameter type-id="eaa32e2f" />
   <parameter type-id="9da381c4" />
   <parameter type-id="eaa32e2f" />
   <parameter type-id="d8e6b335" />
   <parameter type-id="262c3dff" />
   <return type-id="aa2938f6" />
  </function-type>
  <function-type size-in-bits="64" id="2a6dc3b2">
   <parameter type-id="eaa32e2f" />
   <parameter type-id="9da381c4" />
   <parameter type-id="eaa32e2f" />
   <parameter type-id="262c3dff" />
   <return type-id="aa2938f6" />
  </function-type>
  <function-type size-in-bits="64" id="ad24d4bc">
   <parameter type-id="eaa32e2f" />
   <parameter type-id="9da381c4" />
   <parameter type-id="eaa32e2f" />
   <parameter type-id="eaa32e2f" />
   <parameter type-id="262c3dff" />
   <return type-id="aa2938f6" />
  </function-type>
  <function-type size-in-bits="64" id="6b03b0fd">
   <parameter type-id="eaa32e2f" />
   <parameter type-id="9da381c4" />
   <parameter type-id="eaa32e2f" />
   <return type-id="48b5725f" />
  </function-type>
  <function-type size-in-bits="64" id="bbb1261e">
   <parameter type-id="eaa32e2f" />
   <parameter type-id="9da381c4" />
   <parameter type-id="eaa32e2f" />
   <parameter type-id="9da381c4" />
   <return type-id="48b5725f" />
  </function-type>
  <function-type size-in-bits="64" id="73a3fbc3">
   <parameter type-id="eaa32e2f" />
   <parameter type-id="eaa32e2f" />
   <parameter type-id="9da381c4" />
   <return type-id="48b5725f" />
  </function-type>
  <function-type size-in-bits="64" id="ba4d555f">
   <parameter type-id="be6a2369" />
   <parameter type-id="9da381c4" />
   <return type-id="eaa32e2f" />
  </function-type>
 </abi-instr>
 <abi-instr address-size="64" path="generator.c" language="LANG_C11">
  <qualified-type-def type-id="9a31758e" const="yes" id="0b0692fe" />
  <pointer-type-def type-id="0b0692fe" size-in-bits="64" id="2f5923bc" />
  <function-decl name="hst_generator_new" mangled-name="hst_generator_new" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_generator_new">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9c313c2d" name="seed" />
   <return type-id="7a79fb08" />
  </function-decl>
  <function-decl name="hst_generator_define" mangled-name="hst_generator_define" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_generator_define">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="2f5923bc" name="table" />
   <parameter type-id="eaa32e2f" name="user" />
   <parameter type-id="b1ab9d9b" name="destroy" />
   <return type-id="7a79fb08" />
  </function-decl>
  <function-decl name="hst_generator_seed" mangled-name="hst_generator_seed" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_generator_seed">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="7a79fb08" name="generator" />
   <parameter type-id="9c313c2d" name="seed" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_seed" mangled-name="hst_seed" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_seed">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9c313c2d" name="seed" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_generator_get_position" mangled-name="hst_generator_get_position" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_generator_get_position">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="7a79fb08" name="generator" />
   <parameter type-id="5d6479ae" name="seed" />
   <parameter type-id="5d6479ae" name="position" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_generator_set_position" mangled-name="hst_generator_set_position" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_generator_set_position">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="7a79fb08" name="generator" />
   <parameter type-id="9c313c2d" name="seed" />
   <parameter type-id="9c313c2d" name="position" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_generator_state" mangled-name="hst_generator_state" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_generator_state">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="7a79fb08" name="generator" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_generator_load_state" mangled-name="hst_generator_load_state" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_generator_load_state">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="7a79fb08" name="generator" />
   <parameter type-id="93edcac1" name="state" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_default_generator" mangled-name="hst_default_generator" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_default_generator">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="7a79fb08" />
  </function-decl>
  <function-decl name="hst_set_default_generator" mangled-name="hst_set_default_generator" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_set_default_generator">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="7a79fb08" name="generator" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="list.c" language="LANG_C11">
  <function-decl name="hst_list_new" mangled-name="hst_list_new" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_list_new">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_list_append" mangled-name="hst_list_append" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_list_append">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="93edcac1" name="list" />
   <parameter type-id="80f4b756" name="name" />
   <parameter type-id="9ee5516d" name="value" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_list_append_tensor" mangled-name="hst_list_append_tensor" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_list_append_tensor">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="93edcac1" name="list" />
   <parameter type-id="80f4b756" name="name" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_list_count" mangled-name="hst_list_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_list_count">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="93edcac1" name="list" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_list_name" mangled-name="hst_list_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_list_name">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="93edcac1" name="list" />
   <parameter type-id="9da381c4" name="index" />
   <return type-id="80f4b756" />
  </function-decl>
  <function-decl name="hst_list_peek" mangled-name="hst_list_peek" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_list_peek">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="93edcac1" name="list" />
   <parameter type-id="9da381c4" name="index" />
   <parameter type-id="e7f37390" name="value" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_list_tensor" mangled-name="hst_list_tensor" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_list_tensor">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="93edcac1" name="list" />
   <parameter type-id="9da381c4" name="index" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_list_find_tensor" mangled-name="hst_list_find_tensor" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_list_find_tensor">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="93edcac1" name="list" />
   <parameter type-id="80f4b756" name="name" />
   <return type-id="b406573a" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="memory.c" language="LANG_C11">
  <enum-decl name="hst_memory_counter" id="814de4a8">
   <underlying-type type-id="9cac1fee" />
   <enumerator name="HST_MEMORY_LIVE_TENSORS" value="0" />
   <enumerator name="HST_MEMORY_LIVE_BYTES" value="1" />
   <enumerator name="HST_MEMORY_PEAK_BYTES" value="2" />
   <enumerator name="HST_MEMORY_CACHED_BYTES" value="3" />
   <enumerator name="HST_MEMORY_SYSTEM_BLOCKS" value="4" />
  </enum-decl>
  <typedef-decl name="hst_memory_counter" type-id="814de4a8" id="4ab82bf4" />
  <function-decl name="hst_memory_read" mangled-name="hst_memory_read" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_memory_read">
   <parameter type-id="2be6cda6" name="device" />
   <parameter type-id="4ab82bf4" name="counter" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_memory_reset_peak" mangled-name="hst_memory_reset_peak" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_memory_reset_peak">
   <parameter type-id="2be6cda6" name="device" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_memory_set_limit" mangled-name="hst_memory_set_limit" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_memory_set_limit">
   <parameter type-id="2be6cda6" name="device" />
   <parameter type-id="9da381c4" name="bytes" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_memory_empty_cache" mangled-name="hst_memory_empty_cache" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_memory_empty_cache">
   <return type-id="48b5725f" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="modes.c" language="LANG_C11">
  <class-decl name="hst_modes" is-struct="yes" visibility="default" id="f0f5c11b" is-declaration-only="yes">
      </class-decl>
  <typedef-decl name="hst_modes" type-id="f0f5c11b" id="ca384c74" />
  <pointer-type-def type-id="ca384c74" size-in-bits="64" id="2020762b" />
  <function-decl name="hst_modes_capture" mangled-name="hst_modes_capture" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_modes_capture">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="2020762b" />
  </function-decl>
  <function-decl name="hst_modes_apply" mangled-name="hst_modes_apply" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_modes_apply">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="2020762b" name="modes" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="module_path.c" language="LANG_C11">
  <function-decl name="hst_module_path_begin" mangled-name="hst_module_path_begin" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_path_begin">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="name" />
   <return type-id="6b6e0f88" />
  </function-decl>
  <function-decl name="hst_module_path_set" mangled-name="hst_module_path_set" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_path_set">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="path" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_module_path" mangled-name="hst_module_path" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_path">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="80f4b756" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="object.c" language="LANG_C11">
  <function-decl name="hst_retain" mangled-name="hst_retain" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_retain">
   <parameter type-id="eaa32e2f" name="handle" />
   <return type-id="eaa32e2f" />
  </function-decl>
  <function-decl name="hst_release" mangled-name="hst_release" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_release">
   <parameter type-id="eaa32e2f" name="handle" />
   <return type-id="48b5725f" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="scope.c" language="LANG_C11">
  <function-decl name="hst_scope_begin" mangled-name="hst_scope_begin" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scope_begin">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="6b6e0f88" />
  </function-decl>
  <function-decl name="hst_unmanaged_begin" mangled-name="hst_unmanaged_begin" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_unmanaged_begin">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="6b6e0f88" />
  </function-decl>
  <function-decl name="hst_scope_end" mangled-name="hst_scope_end" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scope_end">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="6b6e0f88" name="scope" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_scope_escape" mangled-name="hst_scope_escape" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scope_escape">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="eaa32e2f" name="handle" />
   <return type-id="eaa32e2f" />
  </function-decl>
  <function-decl name="hst_scope_return" mangled-name="hst_scope_return" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scope_return">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="6b6e0f88" name="scope" />
   <parameter type-id="eaa32e2f" name="handle" />
   <return type-id="eaa32e2f" />
  </function-decl>
  <function-decl name="hst_drop" mangled-name="hst_drop" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_drop">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="eaa32e2f" name="handle" />
   <return type-id="48b5725f" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="sparse.c" language="LANG_C11">
  <enum-decl name="hst_layout" id="4721b046">
   <underlying-type type-id="9cac1fee" />
   <enumerator name="HST_LAYOUT_NONE" value="-1" />
   <enumerator name="HST_STRIDED" value="0" />
   <enumerator name="HST_SPARSE_ROWS" value="1" />
  </enum-decl>
  <typedef-decl name="hst_layout" type-id="4721b046" id="75464e02" />
  <function-decl name="hst_tensor_layout" mangled-name="hst_tensor_layout" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tensor_layout">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="75464e02" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="stream.c" language="LANG_C11">
  <function-decl name="hst_default_stream" mangled-name="hst_default_stream" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_default_stream">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="2be6cda6" name="device" />
   <return type-id="528c8a0d" />
  </function-decl>
  <function-decl name="hst_stream_new" mangled-name="hst_stream_new" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_stream_new">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="2be6cda6" name="device" />
   <return type-id="528c8a0d" />
  </function-decl>
  <function-decl name="hst_current_stream" mangled-name="hst_current_stream" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_current_stream">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="2be6cda6" name="device" />
   <return type-id="528c8a0d" />
  </function-decl>
  <function-decl name="hst_stream_begin" mangled-name="hst_stream_begin" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_stream_begin">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="528c8a0d" name="stream" />
   <return type-id="6b6e0f88" />
  </function-decl>
  <function-decl name="hst_stream_device" mangled-name="hst_stream_device" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_stream_device">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="528c8a0d" name="stream" />
   <return type-id="2be6cda6" />
  </function-decl>
  <function-decl name="hst_stream_id" mangled-name="hst_stream_id" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_stream_id">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="528c8a0d" name="stream" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_stream_native" mangled-name="hst_stream_native" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_stream_native">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="528c8a0d" name="stream" />
   <return type-id="eaa32e2f" />
  </function-decl>
  <function-decl name="hst_stream_wait_stream" mangled-name="hst_stream_wait_stream" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_stream_wait_stream">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="528c8a0d" name="stream" />
   <parameter type-id="528c8a0d" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_stream_query" mangled-name="hst_stream_query" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_stream_query">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="528c8a0d" name="stream" />
   <return type-id="c894953d" />
  </function-decl>
  <function-decl name="hst_stream_synchronize" mangled-name="hst_stream_synchronize" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_stream_synchronize">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="528c8a0d" name="stream" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_device_synchronize" mangled-name="hst_device_synchronize" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_device_synchronize">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="2be6cda6" name="device" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="tensor.c" language="LANG_C11">
  <pointer-type-def type-id="156d3fe1" size-in-bits="64" id="987b0974" />
  <function-decl name="hst_tensor_dtype" mangled-name="hst_tensor_dtype" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tensor_dtype">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="0fb2f910" />
  </function-decl>
  <function-decl name="hst_tensor_device" mangled-name="hst_tensor_device" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tensor_device">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="2be6cda6" />
  </function-decl>
  <function-decl name="hst_tensor_rank" mangled-name="hst_tensor_rank" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tensor_rank">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_tensor_count" mangled-name="hst_tensor_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tensor_count">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_tensor_size" mangled-name="hst_tensor_size" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tensor_size">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <parameter type-id="9da381c4" name="dim" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_tensor_stride" mangled-name="hst_tensor_stride" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tensor_stride">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <parameter type-id="9da381c4" name="dim" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_host_reads" mangled-name="hst_host_reads" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_host_reads">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_tensor_data" mangled-name="hst_tensor_data" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tensor_data">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="eaa32e2f" />
  </function-decl>
  <function-decl name="hst_tensor_describe" mangled-name="hst_tensor_describe" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tensor_describe">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <parameter type-id="987b0974" name="array" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="version.c" language="LANG_C11">
  <function-decl name="hst_version" mangled-name="hst_version" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_version">
   <return type-id="80f4b756" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="backend.c" language="LANG_C11">
  <function-decl name="hst_cpu_isa" mangled-name="hst_cpu_isa" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cpu_isa">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="80f4b756" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="lending.c" language="LANG_C11">
  <pointer-type-def type-id="b975bc41" size-in-bits="64" id="28dab8a6" />
  <function-decl name="hst_cpu_kernel" mangled-name="hst_cpu_kernel" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cpu_kernel">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="471a2943" name="op" />
   <parameter type-id="28dab8a6" name="kernel" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="backend.c" language="LANG_C11">
  <function-decl name="hst_backend_register" mangled-name="hst_backend_register" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_backend_register">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="62d4070a" name="backend" />
   <return type-id="2be6cda6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="definition.c" language="LANG_C11">
  <class-decl name="hst_op_define_options" size-in-bits="256" is-struct="yes" visibility="default" id="ad219cd9">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="doc" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="autocast" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="shape" type-id="9523e92e" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_recorded_call" size-in-bits="448" is-struct="yes" visibility="default" id="a695fd92">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="saved" type-id="93edcac1" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="wanted" type-id="cfe2266a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="input_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="state" type-id="eaa32e2f" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="destroy_state" type-id="b1ab9d9b" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="is_constant" type-id="d8e6b335" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_registration" is-struct="yes" visibility="default" id="c63d42b0" is-declaration-only="yes">
      </class-decl>
  <typedef-decl name="hst_backward_callback" type-id="0ed3fcdd" id="4347bc51" />
  <typedef-decl name="hst_op_define_options" type-id="ad219cd9" id="f544796e" />
  <typedef-decl name="hst_recorded_call" type-id="a695fd92" id="c77ed2d1" />
  <typedef-decl name="hst_registration" type-id="c63d42b0" id="c6329e6d" />
  <typedef-decl name="hst_save_callback" type-id="528fb929" id="b1c1ac75" />
  <qualified-type-def type-id="f544796e" const="yes" id="3f21667e" />
  <pointer-type-def type-id="3f21667e" size-in-bits="64" id="b594163c" />
  <qualified-type-def type-id="c77ed2d1" const="yes" id="e1a2b881" />
  <pointer-type-def type-id="e1a2b881" size-in-bits="64" id="de28b531" />
  <pointer-type-def type-id="f544796e" size-in-bits="64" id="fe8021e1" />
  <pointer-type-def type-id="c77ed2d1" size-in-bits="64" id="a260edf0" />
  <pointer-type-def type-id="c6329e6d" size-in-bits="64" id="7a90dc46" />
  <pointer-type-def type-id="1502dda9" size-in-bits="64" id="0ed3fcdd" />
  <pointer-type-def type-id="334a99b5" size-in-bits="64" id="528fb929" />
  <function-decl name="hst_op_define_options_init" mangled-name="hst_op_define_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_op_define_options_init">
   <parameter type-id="fe8021e1" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_op_define_with" mangled-name="hst_op_define_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_op_define_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="schema" />
   <parameter type-id="b594163c" name="given" />
   <return type-id="471a2943" />
  </function-decl>
  <function-decl name="hst_op_define" mangled-name="hst_op_define" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_op_define">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="schema" />
   <return type-id="471a2943" />
  </function-decl>
  <function-decl name="hst_op_undefine" mangled-name="hst_op_undefine" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_op_undefine">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="471a2943" name="op" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_op_set_autocast" mangled-name="hst_op_set_autocast" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_op_set_autocast">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="471a2943" name="op" />
   <parameter type-id="80f4b756" name="policy" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-type size-in-bits="64" id="1502dda9">
   <parameter type-id="c5e3188c" />
   <parameter type-id="de28b531" />
   <parameter type-id="93edcac1" />
   <parameter type-id="93edcac1" />
   <parameter type-id="eaa32e2f" />
   <return type-id="48b5725f" />
  </function-type>
  <function-type size-in-bits="64" id="334a99b5">
   <parameter type-id="c5e3188c" />
   <parameter type-id="a260edf0" />
   <parameter type-id="9ee5516d" />
   <parameter type-id="9da381c4" />
   <parameter type-id="93edcac1" />
   <parameter type-id="eaa32e2f" />
   <return type-id="48b5725f" />
  </function-type>
 </abi-instr>
 <abi-instr address-size="64" path="library.c" language="LANG_C11">
  <function-decl name="hst_kernel_register" mangled-name="hst_kernel_register" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_kernel_register">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="backend" />
   <parameter type-id="a8738721" name="kernel" />
   <parameter type-id="b1ab9d9b" name="destroy" />
   <return type-id="7a90dc46" />
  </function-decl>
  <function-decl name="hst_composite_register" mangled-name="hst_composite_register" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_composite_register">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="471a2943" name="op" />
   <parameter type-id="edd6eeed" name="function" />
   <parameter type-id="eaa32e2f" name="user" />
   <parameter type-id="b1ab9d9b" name="destroy" />
   <return type-id="7a90dc46" />
  </function-decl>
  <function-decl name="hst_derivative_register" mangled-name="hst_derivative_register" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_derivative_register">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="471a2943" name="op" />
   <parameter type-id="b1c1ac75" name="save" />
   <parameter type-id="4347bc51" name="backward" />
   <parameter type-id="eaa32e2f" name="user" />
   <parameter type-id="b1ab9d9b" name="destroy" />
   <return type-id="7a90dc46" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="registration.c" language="LANG_C11">
  <function-decl name="hst_registration_remove" mangled-name="hst_registration_remove" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_registration_remove">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="7a90dc46" name="registration" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="registry.c" language="LANG_C11">
  <function-decl name="hst_op_count" mangled-name="hst_op_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_op_count">
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_op_at" mangled-name="hst_op_at" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_op_at">
   <parameter type-id="9da381c4" name="index" />
   <return type-id="471a2943" />
  </function-decl>
  <function-decl name="hst_op_find" mangled-name="hst_op_find" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_op_find">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="name" />
   <return type-id="471a2943" />
  </function-decl>
  <function-decl name="hst_op_name" mangled-name="hst_op_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_op_name">
   <parameter type-id="471a2943" name="op" />
   <return type-id="80f4b756" />
  </function-decl>
  <function-decl name="hst_op_signature" mangled-name="hst_op_signature" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_op_signature">
   <parameter type-id="471a2943" name="op" />
   <return type-id="80f4b756" />
  </function-decl>
  <function-decl name="hst_op_doc" mangled-name="hst_op_doc" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_op_doc">
   <parameter type-id="471a2943" name="op" />
   <return type-id="80f4b756" />
  </function-decl>
  <function-decl name="hst_op_autocast" mangled-name="hst_op_autocast" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_op_autocast">
   <parameter type-id="471a2943" name="op" />
   <return type-id="80f4b756" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="collectives.c" language="LANG_C11">
  <class-decl name="hst_group" is-struct="yes" visibility="default" id="6ca669e4" is-declaration-only="yes">
      </class-decl>
  <class-decl name="hst_parcel" size-in-bits="256" is-struct="yes" visibility="default" id="9c4eced8">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="out" type-id="eaa32e2f" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="out_bytes" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="in" type-id="eaa32e2f" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="in_bytes" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_transport" size-in-bits="384" is-struct="yes" visibility="default" id="88f9363a">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="user" type-id="eaa32e2f" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="join" type-id="764f1665" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="start" type-id="b894cb75" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="test" type-id="c8428ca9" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="leave" type-id="7f8b4dc2" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_group" type-id="6ca669e4" id="2b40913f" />
  <typedef-decl name="hst_parcel" type-id="9c4eced8" id="5b736de5" />
  <typedef-decl name="hst_transport" type-id="88f9363a" id="5c9083c9" />
  <qualified-type-def type-id="5b736de5" const="yes" id="b5a77d55" />
  <pointer-type-def type-id="b5a77d55" size-in-bits="64" id="75aa8eed" />
  <pointer-type-def type-id="2b40913f" size-in-bits="64" id="88354fe2" />
  <pointer-type-def type-id="8457f5e9" size-in-bits="64" id="b894cb75" />
  <pointer-type-def type-id="a4371975" size-in-bits="64" id="c8428ca9" />
  <pointer-type-def type-id="db232161" size-in-bits="64" id="764f1665" />
  <pointer-type-def type-id="a45fc9e0" size-in-bits="64" id="7f8b4dc2" />
  <function-decl name="hst_group_sum_" mangled-name="hst_group_sum_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_group_sum_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="88354fe2" name="group" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_group_broadcast_" mangled-name="hst_group_broadcast_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_group_broadcast_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="88354fe2" name="group" />
   <parameter type-id="b406573a" name="tensor" />
   <parameter type-id="9da381c4" name="root" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_group_shard" mangled-name="hst_group_shard" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_group_shard">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="88354fe2" name="group" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="b406573a" />
  </function-decl>
  <function-type size-in-bits="64" id="8457f5e9">
   <parameter type-id="eaa32e2f" />
   <parameter type-id="75aa8eed" />
   <parameter type-id="262c3dff" />
   <return type-id="aa2938f6" />
  </function-type>
  <function-type size-in-bits="64" id="a4371975">
   <parameter type-id="eaa32e2f" />
   <parameter type-id="cb785ebf" />
   <parameter type-id="262c3dff" />
   <return type-id="aa2938f6" />
  </function-type>
  <function-type size-in-bits="64" id="db232161">
   <parameter type-id="eaa32e2f" />
   <parameter type-id="63e171df" />
   <parameter type-id="cb785ebf" />
   <parameter type-id="cb785ebf" />
   <parameter type-id="262c3dff" />
   <return type-id="aa2938f6" />
  </function-type>
  <function-type size-in-bits="64" id="a45fc9e0">
   <parameter type-id="eaa32e2f" />
   <parameter type-id="c894953d" />
   <return type-id="48b5725f" />
  </function-type>
 </abi-instr>
 <abi-instr address-size="64" path="group.c" language="LANG_C11">
  <function-decl name="hst_group_rank" mangled-name="hst_group_rank" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_group_rank">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="88354fe2" name="group" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_group_size" mangled-name="hst_group_size" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_group_size">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="88354fe2" name="group" />
   <return type-id="9da381c4" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="join.c" language="LANG_C11">
  <class-decl name="hst_group_options" size-in-bits="128" is-struct="yes" visibility="default" id="b2b5ff79">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="timeout" type-id="a0eb0f08" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_group_options" type-id="b2b5ff79" id="5725ba3e" />
  <qualified-type-def type-id="5725ba3e" const="yes" id="26aa232e" />
  <pointer-type-def type-id="26aa232e" size-in-bits="64" id="e1d51f4c" />
  <qualified-type-def type-id="5c9083c9" const="yes" id="07b74ed9" />
  <pointer-type-def type-id="07b74ed9" size-in-bits="64" id="18914889" />
  <pointer-type-def type-id="5725ba3e" size-in-bits="64" id="0eba7691" />
  <function-decl name="hst_transport_register" mangled-name="hst_transport_register" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_transport_register">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="18914889" name="transport" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_group_options_init" mangled-name="hst_group_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_group_options_init">
   <parameter type-id="0eba7691" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_group_join_with" mangled-name="hst_group_join_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_group_join_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="e1d51f4c" name="options" />
   <return type-id="88354fe2" />
  </function-decl>
  <function-decl name="hst_group_join" mangled-name="hst_group_join" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_group_join">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="88354fe2" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="replica.c" language="LANG_C11">
  <class-decl name="hst_replica" is-struct="yes" visibility="default" id="32a3c68f" is-declaration-only="yes">
      </class-decl>
  <class-decl name="hst_replica_options" size-in-bits="256" is-struct="yes" visibility="default" id="2ce058ce">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="buffers" type-id="93edcac1" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="bucket_bytes" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_replica" type-id="32a3c68f" id="04aeab70" />
  <typedef-decl name="hst_replica_options" type-id="2ce058ce" id="7e6594cd" />
  <qualified-type-def type-id="7e6594cd" const="yes" id="2f046c9d" />
  <pointer-type-def type-id="2f046c9d" size-in-bits="64" id="baf72415" />
  <pointer-type-def type-id="04aeab70" size-in-bits="64" id="45431ca7" />
  <pointer-type-def type-id="7e6594cd" size-in-bits="64" id="4aca9484" />
  <function-decl name="hst_replica_options_init" mangled-name="hst_replica_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_replica_options_init">
   <parameter type-id="4aca9484" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_replica_new_with" mangled-name="hst_replica_new_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_replica_new_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="88354fe2" name="group" />
   <parameter type-id="93edcac1" name="parameters" />
   <parameter type-id="baf72415" name="options" />
   <return type-id="45431ca7" />
  </function-decl>
  <function-decl name="hst_replica_new" mangled-name="hst_replica_new" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_replica_new">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="88354fe2" name="group" />
   <parameter type-id="93edcac1" name="parameters" />
   <return type-id="45431ca7" />
  </function-decl>
  <function-decl name="hst_replica_set_count" mangled-name="hst_replica_set_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_replica_set_count">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="45431ca7" name="replica" />
   <parameter type-id="a0eb0f08" name="count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_replica_set_deferred" mangled-name="hst_replica_set_deferred" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_replica_set_deferred">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="45431ca7" name="replica" />
   <parameter type-id="c894953d" name="deferred" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_replica_exchange" mangled-name="hst_replica_exchange" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_replica_exchange">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="45431ca7" name="replica" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="census.c" language="LANG_C11">
  <class-decl name="hst_census" is-struct="yes" visibility="default" id="aed4e866" is-declaration-only="yes">
      </class-decl>
  <typedef-decl name="hst_census" type-id="aed4e866" id="fb91dff3" />
  <pointer-type-def type-id="fb91dff3" size-in-bits="64" id="d321d18c" />
  <function-decl name="hst_census_new" mangled-name="hst_census_new" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_census_new">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="93edcac1" name="parameters" />
   <return type-id="d321d18c" />
  </function-decl>
  <function-decl name="hst_census_begin" mangled-name="hst_census_begin" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_census_begin">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="d321d18c" name="census" />
   <return type-id="6b6e0f88" />
  </function-decl>
  <function-decl name="hst_census_add_step" mangled-name="hst_census_add_step" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_census_add_step">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="d321d18c" name="census" />
   <parameter type-id="a0eb0f08" name="loss" />
   <parameter type-id="a0eb0f08" name="scale" />
   <parameter type-id="c894953d" name="is_skipped" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="diagnose.c" language="LANG_C11">
  <class-decl name="hst_diagnose_options" size-in-bits="256" is-struct="yes" visibility="default" id="3968b640">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="policy" type-id="6f16531f" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="scale" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="census" type-id="d321d18c" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_diagnose_options" type-id="3968b640" id="64091481" />
  <typedef-decl name="hst_loss_callback" type-id="f6210d03" id="62413fc7" />
  <typedef-decl name="hst_report" type-id="e739f813" id="b2e013be" />
  <qualified-type-def type-id="64091481" const="yes" id="ce102511" />
  <pointer-type-def type-id="ce102511" size-in-bits="64" id="9e6a9be1" />
  <pointer-type-def type-id="64091481" size-in-bits="64" id="535814b6" />
  <pointer-type-def type-id="b2e013be" size-in-bits="64" id="2f0dcfa3" />
  <class-decl name="hst_report" is-struct="yes" visibility="default" id="e739f813" is-declaration-only="yes">
      </class-decl>
  <function-decl name="hst_diagnose_options_init" mangled-name="hst_diagnose_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_diagnose_options_init">
   <parameter type-id="535814b6" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_diagnose_with" mangled-name="hst_diagnose_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_diagnose_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="93edcac1" name="parameters" />
   <parameter type-id="0fb2f910" name="dtype" />
   <parameter type-id="62413fc7" name="forward" />
   <parameter type-id="eaa32e2f" name="user" />
   <parameter type-id="9e6a9be1" name="given" />
   <return type-id="2f0dcfa3" />
  </function-decl>
  <function-decl name="hst_diagnose" mangled-name="hst_diagnose" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_diagnose">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="93edcac1" name="parameters" />
   <parameter type-id="0fb2f910" name="dtype" />
   <parameter type-id="62413fc7" name="forward" />
   <parameter type-id="eaa32e2f" name="user" />
   <return type-id="2f0dcfa3" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="report.c" language="LANG_C11">
  <class-decl name="hst_finding" size-in-bits="448" is-struct="yes" visibility="default" id="8985fdee">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="kind" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="cause" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="module" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="op" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="phase" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="magnitude" type-id="a0eb0f08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_report" is-struct="yes" visibility="default" id="e739f813" is-declaration-only="yes">
      </class-decl>
  <typedef-decl name="hst_finding" type-id="8985fdee" id="7985c8b9" />
  <qualified-type-def type-id="7985c8b9" const="yes" id="bc5c1009" />
  <pointer-type-def type-id="bc5c1009" size-in-bits="64" id="a7ed6719" />
  <function-decl name="hst_census_report" mangled-name="hst_census_report" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_census_report">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="d321d18c" name="census" />
   <return type-id="2f0dcfa3" />
  </function-decl>
  <function-decl name="hst_report_finding" mangled-name="hst_report_finding" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_report_finding">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="2f0dcfa3" name="report" />
   <return type-id="a7ed6719" />
  </function-decl>
  <function-decl name="hst_report_policy" mangled-name="hst_report_policy" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_report_policy">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="2f0dcfa3" name="report" />
   <return type-id="6f16531f" />
  </function-decl>
  <function-decl name="hst_report_summary" mangled-name="hst_report_summary" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_report_summary">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="2f0dcfa3" name="report" />
   <return type-id="80f4b756" />
  </function-decl>
  <function-decl name="hst_report_json" mangled-name="hst_report_json" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_report_json">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="2f0dcfa3" name="report" />
   <return type-id="80f4b756" />
  </function-decl>
  <function-decl name="hst_report_save_html" mangled-name="hst_report_save_html" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_report_save_html">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="2f0dcfa3" name="report" />
   <parameter type-id="80f4b756" name="path" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="finetune.c" language="LANG_C11">
  <class-decl name="hst_finetune_options" size-in-bits="2176" is-struct="yes" visibility="default" id="2ddb13da">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="progress" type-id="fe8299b8" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="user" type-id="eaa32e2f" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="lora" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="lora_alpha" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="lora_targets" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="merge" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="base" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="512">
    <var-decl name="seq_len" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="576">
    <var-decl name="batch_size" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="640">
    <var-decl name="accumulate" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="704">
    <var-decl name="held_out" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="768">
    <var-decl name="eval_data" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="832">
    <var-decl name="eval_every" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="896">
    <var-decl name="epochs" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="960">
    <var-decl name="max_steps" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1024">
    <var-decl name="lr" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1088">
    <var-decl name="warmup" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1152">
    <var-decl name="weight_decay" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1216">
    <var-decl name="clip_norm" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1280">
    <var-decl name="seed" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1344">
    <var-decl name="precision" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1408">
    <var-decl name="level" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1472">
    <var-decl name="policy" type-id="6f16531f" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1536">
    <var-decl name="compact" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1600">
    <var-decl name="recompute" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1664">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1728">
    <var-decl name="resume" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1792">
    <var-decl name="overwrite" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1856">
    <var-decl name="stop_after" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1920">
    <var-decl name="save_seconds" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="1984">
    <var-decl name="save_every" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="2048">
    <var-decl name="group" type-id="88354fe2" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="2112">
    <var-decl name="exchange" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_finetune_progress" size-in-bits="576" is-struct="yes" visibility="default" id="445e384f">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="steps" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="planned_steps" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="skipped_steps" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="tokens" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="seconds" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="loss" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="held_out_loss" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="512">
    <var-decl name="is_last" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_finetune_callback" type-id="137d4e26" id="fe8299b8" />
  <typedef-decl name="hst_finetune_options" type-id="2ddb13da" id="ae98160b" />
  <typedef-decl name="hst_finetune_progress" type-id="445e384f" id="3fd68750" />
  <pointer-type-def type-id="06e8dbc4" size-in-bits="64" id="137d4e26" />
  <qualified-type-def type-id="ae98160b" const="yes" id="6730143b" />
  <pointer-type-def type-id="6730143b" size-in-bits="64" id="81af96c3" />
  <qualified-type-def type-id="3fd68750" const="yes" id="2e2a37a0" />
  <pointer-type-def type-id="2e2a37a0" size-in-bits="64" id="36756e3e" />
  <function-decl name="hst_finetune_with" mangled-name="hst_finetune_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_finetune_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="model" />
   <parameter type-id="80f4b756" name="data" />
   <parameter type-id="80f4b756" name="out" />
   <parameter type-id="81af96c3" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_finetune" mangled-name="hst_finetune" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_finetune">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="model" />
   <parameter type-id="80f4b756" name="data" />
   <parameter type-id="80f4b756" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-type size-in-bits="64" id="06e8dbc4">
   <parameter type-id="c5e3188c" />
   <parameter type-id="36756e3e" />
   <parameter type-id="eaa32e2f" />
   <return type-id="c894953d" />
  </function-type>
 </abi-instr>
 <abi-instr address-size="64" path="settings.c" language="LANG_C11">
  <pointer-type-def type-id="ae98160b" size-in-bits="64" id="acb41548" />
  <function-decl name="hst_finetune_options_init" mangled-name="hst_finetune_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_finetune_options_init">
   <parameter type-id="acb41548" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="idx.c" language="LANG_C11">
  <function-decl name="hst_idx_read" mangled-name="hst_idx_read" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_idx_read">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="path" />
   <return type-id="b406573a" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="npy.c" language="LANG_C11">
  <function-decl name="hst_npy_read" mangled-name="hst_npy_read" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_npy_read">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="path" />
   <return type-id="b406573a" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="policy_file.c" language="LANG_C11">
  <function-decl name="hst_policy_load" mangled-name="hst_policy_load" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_policy_load">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="path" />
   <return type-id="6f16531f" />
  </function-decl>
  <function-decl name="hst_policy_save" mangled-name="hst_policy_save" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_policy_save">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="6f16531f" name="policy" />
   <parameter type-id="80f4b756" name="path" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="safetensors_read.c" language="LANG_C11">
  <function-decl name="hst_safetensors_open" mangled-name="hst_safetensors_open" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_safetensors_open">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="path" />
   <return type-id="d41d4564" />
  </function-decl>
  <function-decl name="hst_safetensors_open_memory" mangled-name="hst_safetensors_open_memory" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_safetensors_open_memory">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="eaa32e2f" name="bytes" />
   <parameter type-id="9da381c4" name="size" />
   <parameter type-id="eaa32e2f" name="user" />
   <parameter type-id="b1ab9d9b" name="release" />
   <return type-id="d41d4564" />
  </function-decl>
  <function-decl name="hst_safetensors_metadata" mangled-name="hst_safetensors_metadata" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_safetensors_metadata">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="d41d4564" name="file" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_safetensors_shapes" mangled-name="hst_safetensors_shapes" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_safetensors_shapes">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="d41d4564" name="file" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_safetensors_dtype" mangled-name="hst_safetensors_dtype" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_safetensors_dtype">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="d41d4564" name="file" />
   <parameter type-id="80f4b756" name="name" />
   <return type-id="0fb2f910" />
  </function-decl>
  <function-decl name="hst_safetensors_tensor" mangled-name="hst_safetensors_tensor" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_safetensors_tensor">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="d41d4564" name="file" />
   <parameter type-id="80f4b756" name="name" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_safetensors_tensors" mangled-name="hst_safetensors_tensors" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_safetensors_tensors">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="d41d4564" name="file" />
   <return type-id="93edcac1" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="safetensors_write.c" language="LANG_C11">
  <class-decl name="hst_safetensors_options" size-in-bits="192" is-struct="yes" visibility="default" id="5bf3f127">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="metadata" type-id="93edcac1" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="checksums" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_safetensors_options" type-id="5bf3f127" id="aeffddd4" />
  <typedef-decl name="hst_write_callback" type-id="8e04ede2" id="dfbb0967" />
  <qualified-type-def type-id="aeffddd4" const="yes" id="231d7dc4" />
  <pointer-type-def type-id="231d7dc4" size-in-bits="64" id="356d3daa" />
  <pointer-type-def type-id="aeffddd4" size-in-bits="64" id="5c3da42f" />
  <pointer-type-def type-id="b25bc228" size-in-bits="64" id="8e04ede2" />
  <function-decl name="hst_safetensors_options_init" mangled-name="hst_safetensors_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_safetensors_options_init">
   <parameter type-id="5c3da42f" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_safetensors_write_to" mangled-name="hst_safetensors_write_to" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_safetensors_write_to">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="dfbb0967" name="write" />
   <parameter type-id="eaa32e2f" name="user" />
   <parameter type-id="93edcac1" name="named_tensors" />
   <parameter type-id="356d3daa" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_safetensors_write_with" mangled-name="hst_safetensors_write_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_safetensors_write_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="path" />
   <parameter type-id="93edcac1" name="named_tensors" />
   <parameter type-id="356d3daa" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_safetensors_write" mangled-name="hst_safetensors_write" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_safetensors_write">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="path" />
   <parameter type-id="93edcac1" name="named_tensors" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-type size-in-bits="64" id="b25bc228">
   <parameter type-id="c5e3188c" />
   <parameter type-id="eaa32e2f" />
   <parameter type-id="9da381c4" />
   <parameter type-id="eaa32e2f" />
   <return type-id="48b5725f" />
  </function-type>
 </abi-instr>
 <abi-instr address-size="64" path="pretrained.c" language="LANG_C11">
  <class-decl name="hst_pretrained_options" size-in-bits="192" is-struct="yes" visibility="default" id="ae6ff740">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="base" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_pretrained_options" type-id="ae6ff740" id="5dec368d" />
  <qualified-type-def type-id="5dec368d" const="yes" id="2d07d5bd" />
  <pointer-type-def type-id="2d07d5bd" size-in-bits="64" id="7a553cb5" />
  <pointer-type-def type-id="5dec368d" size-in-bits="64" id="f5804d46" />
  <function-decl name="hst_pretrained_options_init" mangled-name="hst_pretrained_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_pretrained_options_init">
   <parameter type-id="f5804d46" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_pretrained_load_with" mangled-name="hst_pretrained_load_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_pretrained_load_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="folder" />
   <parameter type-id="7a553cb5" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_pretrained_load" mangled-name="hst_pretrained_load" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_pretrained_load">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="folder" />
   <return type-id="25f8ea05" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="activations.c" language="LANG_C11">
  <class-decl name="hst_nn_softplus_options" size-in-bits="192" is-struct="yes" visibility="default" id="350ea277">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="beta" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="threshold" type-id="a0eb0f08" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_nn_softplus_options" type-id="350ea277" id="768d57e0" />
  <qualified-type-def type-id="768d57e0" const="yes" id="70f9efb0" />
  <pointer-type-def type-id="70f9efb0" size-in-bits="64" id="73742f6e" />
  <pointer-type-def type-id="768d57e0" size-in-bits="64" id="3f6a692f" />
  <function-decl name="hst_nn_relu" mangled-name="hst_nn_relu" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_relu">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_leaky_relu" mangled-name="hst_nn_leaky_relu" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_leaky_relu">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="a0eb0f08" name="negative_slope" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_gelu" mangled-name="hst_nn_gelu" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_gelu">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_gelu_tanh" mangled-name="hst_nn_gelu_tanh" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_gelu_tanh">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_silu" mangled-name="hst_nn_silu" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_silu">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_sigmoid" mangled-name="hst_nn_sigmoid" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_sigmoid">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_tanh" mangled-name="hst_nn_tanh" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_tanh">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_softmax" mangled-name="hst_nn_softmax" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_softmax">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="dim" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_log_softmax" mangled-name="hst_nn_log_softmax" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_log_softmax">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="dim" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_softplus_options_init" mangled-name="hst_nn_softplus_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_softplus_options_init">
   <parameter type-id="3f6a692f" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_nn_softplus_with" mangled-name="hst_nn_softplus_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_softplus_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="73742f6e" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_softplus" mangled-name="hst_nn_softplus" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_softplus">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_dropout" mangled-name="hst_nn_dropout" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_dropout">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="a0eb0f08" name="p" />
   <return type-id="25f8ea05" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="attention.c" language="LANG_C11">
  <class-decl name="hst_nn_attention_options" size-in-bits="320" is-struct="yes" visibility="default" id="a8133361">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dropout" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="bias" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="causal" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="rotary_base" type-id="a0eb0f08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_nn_rotary_options" size-in-bits="192" is-struct="yes" visibility="default" id="5ad1d4ea">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="base" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="interleaved" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_nn_attention_options" type-id="a8133361" id="af5cc01c" />
  <typedef-decl name="hst_nn_rotary_options" type-id="5ad1d4ea" id="68165ed1" />
  <qualified-type-def type-id="af5cc01c" const="yes" id="1e4a704c" />
  <pointer-type-def type-id="1e4a704c" size-in-bits="64" id="152ef092" />
  <qualified-type-def type-id="68165ed1" const="yes" id="187f9701" />
  <pointer-type-def type-id="187f9701" size-in-bits="64" id="bbdaf8b1" />
  <pointer-type-def type-id="af5cc01c" size-in-bits="64" id="ca457869" />
  <pointer-type-def type-id="68165ed1" size-in-bits="64" id="8897a968" />
  <function-decl name="hst_nn_attention_options_init" mangled-name="hst_nn_attention_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_attention_options_init">
   <parameter type-id="ca457869" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_nn_self_attention_with" mangled-name="hst_nn_self_attention_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_self_attention_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="features" />
   <parameter type-id="9da381c4" name="heads" />
   <parameter type-id="152ef092" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_self_attention" mangled-name="hst_nn_self_attention" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_self_attention">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="features" />
   <parameter type-id="9da381c4" name="heads" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_rotary_options_init" mangled-name="hst_nn_rotary_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_rotary_options_init">
   <parameter type-id="8897a968" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_nn_rotary_embedding_with" mangled-name="hst_nn_rotary_embedding_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_rotary_embedding_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="bbdaf8b1" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_rotary_embedding" mangled-name="hst_nn_rotary_embedding" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_rotary_embedding">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="25f8ea05" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="call.c" language="LANG_C11">
  <function-decl name="hst_module_call" mangled-name="hst_module_call" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_call">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <parameter type-id="93edcac1" name="inputs" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_module_set_autocast" mangled-name="hst_module_set_autocast" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_set_autocast">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <parameter type-id="0fb2f910" name="dtype" />
   <parameter type-id="6f16531f" name="policy" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_forward" mangled-name="hst_forward" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_forward">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <parameter type-id="b406573a" name="input" />
   <return type-id="b406573a" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="embedding.c" language="LANG_C11">
  <class-decl name="hst_nn_embedding_options" size-in-bits="192" is-struct="yes" visibility="default" id="a2ecd882">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="padding_idx" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="sparse" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_nn_embedding_options" type-id="a2ecd882" id="50eaba23" />
  <qualified-type-def type-id="50eaba23" const="yes" id="02c61ff3" />
  <pointer-type-def type-id="02c61ff3" size-in-bits="64" id="36e4229b" />
  <pointer-type-def type-id="50eaba23" size-in-bits="64" id="20cf2da0" />
  <function-decl name="hst_nn_embedding_options_init" mangled-name="hst_nn_embedding_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_embedding_options_init">
   <parameter type-id="20cf2da0" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_nn_embedding_with" mangled-name="hst_nn_embedding_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_embedding_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="count" />
   <parameter type-id="9da381c4" name="features" />
   <parameter type-id="36e4229b" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_embedding" mangled-name="hst_nn_embedding" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_embedding">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="count" />
   <parameter type-id="9da381c4" name="features" />
   <return type-id="25f8ea05" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="embedding_bag.c" language="LANG_C11">
  <class-decl name="hst_nn_embedding_bag_options" size-in-bits="448" is-struct="yes" visibility="default" id="adee0f03">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="mode" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="sparse" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="by_lengths" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="include_last_offset" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="padding_idx" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_nn_embedding_bag_options" type-id="adee0f03" id="794ecfe6" />
  <qualified-type-def type-id="794ecfe6" const="yes" id="a4b4c056" />
  <pointer-type-def type-id="a4b4c056" size-in-bits="64" id="c48b0334" />
  <pointer-type-def type-id="794ecfe6" size-in-bits="64" id="a8df8383" />
  <function-decl name="hst_nn_embedding_bag_options_init" mangled-name="hst_nn_embedding_bag_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_embedding_bag_options_init">
   <parameter type-id="a8df8383" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_nn_embedding_bag_with" mangled-name="hst_nn_embedding_bag_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_embedding_bag_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="count" />
   <parameter type-id="9da381c4" name="features" />
   <parameter type-id="c48b0334" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_embedding_bag" mangled-name="hst_nn_embedding_bag" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_embedding_bag">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="count" />
   <parameter type-id="9da381c4" name="features" />
   <return type-id="25f8ea05" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="features.c" language="LANG_C11">
  <class-decl name="hst_nn_sparse_to_dense_options" size-in-bits="256" is-struct="yes" visibility="default" id="54291187">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="kind" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="default_value" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="presence" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_nn_sparse_to_dense_options" type-id="54291187" id="32ec960e" />
  <qualified-type-def type-id="32ec960e" const="yes" id="73d86a5e" />
  <pointer-type-def type-id="73d86a5e" size-in-bits="64" id="d1af949c" />
  <pointer-type-def type-id="32ec960e" size-in-bits="64" id="2a61794f" />
  <function-decl name="hst_nn_sparse_to_dense_options_init" mangled-name="hst_nn_sparse_to_dense_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_sparse_to_dense_options_init">
   <parameter type-id="2a61794f" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_nn_sparse_to_dense_with" mangled-name="hst_nn_sparse_to_dense_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_sparse_to_dense_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="505bed1a" name="wanted" />
   <parameter type-id="9da381c4" name="count" />
   <parameter type-id="d1af949c" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_sparse_to_dense" mangled-name="hst_nn_sparse_to_dense" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_sparse_to_dense">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="505bed1a" name="wanted" />
   <parameter type-id="9da381c4" name="count" />
   <return type-id="25f8ea05" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="linear.c" language="LANG_C11">
  <class-decl name="hst_nn_linear_options" size-in-bits="128" is-struct="yes" visibility="default" id="48a09fc6">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="bias" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_nn_linear_options" type-id="48a09fc6" id="6c59bbdd" />
  <qualified-type-def type-id="6c59bbdd" const="yes" id="13e407ad" />
  <pointer-type-def type-id="13e407ad" size-in-bits="64" id="d6f7d985" />
  <pointer-type-def type-id="6c59bbdd" size-in-bits="64" id="3ee635fc" />
  <function-decl name="hst_nn_linear_options_init" mangled-name="hst_nn_linear_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_linear_options_init">
   <parameter type-id="3ee635fc" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_nn_linear_with" mangled-name="hst_nn_linear_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_linear_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="in_features" />
   <parameter type-id="9da381c4" name="out_features" />
   <parameter type-id="d6f7d985" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_linear" mangled-name="hst_nn_linear" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_linear">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="in_features" />
   <parameter type-id="9da381c4" name="out_features" />
   <return type-id="25f8ea05" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="losses.c" language="LANG_C11">
  <class-decl name="hst_nn_loss_options" size-in-bits="576" is-struct="yes" visibility="default" id="ca829bf4">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="reduction" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="weight" type-id="b406573a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="pos_weight" type-id="b406573a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="ignore_index" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="label_smoothing" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="delta" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="beta" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="512">
    <var-decl name="log_target" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_nn_loss_options" type-id="ca829bf4" id="069df83b" />
  <qualified-type-def type-id="069df83b" const="yes" id="8d61d72b" />
  <pointer-type-def type-id="8d61d72b" size-in-bits="64" id="92057693" />
  <pointer-type-def type-id="069df83b" size-in-bits="64" id="0b4c54c2" />
  <function-decl name="hst_nn_cosine_similarity" mangled-name="hst_nn_cosine_similarity" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_cosine_similarity">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="a0eb0f08" name="eps" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_loss_options_init" mangled-name="hst_nn_loss_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_loss_options_init">
   <parameter type-id="0b4c54c2" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_nn_loss_with" mangled-name="hst_nn_loss_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_loss_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="name" />
   <parameter type-id="92057693" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_loss" mangled-name="hst_nn_loss" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_loss">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="name" />
   <return type-id="25f8ea05" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="module.c" language="LANG_C11">
  <function-decl name="hst_module_new" mangled-name="hst_module_new" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_new">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="kind" />
   <parameter type-id="6d9de8ad" name="forward" />
   <parameter type-id="eaa32e2f" name="user" />
   <parameter type-id="b1ab9d9b" name="destroy" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_module_kind" mangled-name="hst_module_kind" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_kind">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <return type-id="80f4b756" />
  </function-decl>
  <function-decl name="hst_module_add" mangled-name="hst_module_add" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_add">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <parameter type-id="80f4b756" name="name" />
   <parameter type-id="25f8ea05" name="child" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_module_add_parameter" mangled-name="hst_module_add_parameter" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_add_parameter">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <parameter type-id="80f4b756" name="name" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_module_add_buffer" mangled-name="hst_module_add_buffer" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_add_buffer">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <parameter type-id="80f4b756" name="name" />
   <parameter type-id="b406573a" name="tensor" />
   <parameter type-id="c894953d" name="persistent" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_module_child" mangled-name="hst_module_child" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_child">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <parameter type-id="80f4b756" name="path" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_module_parameter" mangled-name="hst_module_parameter" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_parameter">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <parameter type-id="80f4b756" name="path" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_module_buffer" mangled-name="hst_module_buffer" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_buffer">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <parameter type-id="80f4b756" name="path" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_module_set_parameter" mangled-name="hst_module_set_parameter" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_set_parameter">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <parameter type-id="80f4b756" name="path" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_module_child_count" mangled-name="hst_module_child_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_child_count">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_module_child_name" mangled-name="hst_module_child_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_child_name">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <parameter type-id="9da381c4" name="index" />
   <return type-id="80f4b756" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="moving.c" language="LANG_C11">
  <function-decl name="hst_module_to_device" mangled-name="hst_module_to_device" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_to_device">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <parameter type-id="2be6cda6" name="device" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_module_to_channels_last" mangled-name="hst_module_to_channels_last" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_to_channels_last">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="norms.c" language="LANG_C11">
  <class-decl name="hst_nn_norm_options" size-in-bits="384" is-struct="yes" visibility="default" id="1dc16aad">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="eps" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="affine" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="bias" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="momentum" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="track_running_stats" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_nn_norm_options" type-id="1dc16aad" id="1f88f2ae" />
  <qualified-type-def type-id="1f88f2ae" const="yes" id="8b73a67e" />
  <pointer-type-def type-id="8b73a67e" size-in-bits="64" id="db0ed63c" />
  <pointer-type-def type-id="1f88f2ae" size-in-bits="64" id="e7b5243d" />
  <function-decl name="hst_nn_norm_options_init" mangled-name="hst_nn_norm_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_norm_options_init">
   <parameter type-id="e7b5243d" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_nn_layer_norm_with" mangled-name="hst_nn_layer_norm_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_layer_norm_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="features" />
   <parameter type-id="db0ed63c" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_rms_norm_with" mangled-name="hst_nn_rms_norm_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_rms_norm_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="features" />
   <parameter type-id="db0ed63c" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_group_norm_with" mangled-name="hst_nn_group_norm_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_group_norm_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="groups" />
   <parameter type-id="9da381c4" name="channels" />
   <parameter type-id="db0ed63c" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_batch_norm_with" mangled-name="hst_nn_batch_norm_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_batch_norm_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="channels" />
   <parameter type-id="db0ed63c" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_layer_norm" mangled-name="hst_nn_layer_norm" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_layer_norm">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="features" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_rms_norm" mangled-name="hst_nn_rms_norm" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_rms_norm">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="features" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_group_norm" mangled-name="hst_nn_group_norm" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_group_norm">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="groups" />
   <parameter type-id="9da381c4" name="channels" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_batch_norm" mangled-name="hst_nn_batch_norm" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_batch_norm">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="channels" />
   <return type-id="25f8ea05" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="quantization.c" language="LANG_C11">
  <function-decl name="hst_nn_fake_quantize_abs_max" mangled-name="hst_nn_fake_quantize_abs_max" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_fake_quantize_abs_max">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="bits" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_fake_quantize_moving_average" mangled-name="hst_nn_fake_quantize_moving_average" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_fake_quantize_moving_average">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="bits" />
   <parameter type-id="a0eb0f08" name="rate" />
   <return type-id="25f8ea05" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="spatial.c" language="LANG_C11">
  <class-decl name="hst_nn_conv_options" size-in-bits="768" is-struct="yes" visibility="default" id="becf03d1">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="stride" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="padding" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="dilation" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="output_padding" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="groups" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="bias" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="kernel_width" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="512">
    <var-decl name="stride_width" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="576">
    <var-decl name="padding_width" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="640">
    <var-decl name="dilation_width" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="704">
    <var-decl name="output_padding_width" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_nn_pool_options" size-in-bits="640" is-struct="yes" visibility="default" id="312264f9">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="stride" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="padding" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="dilation" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="ceil_mode" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="count_include_pad" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="kernel_width" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="stride_width" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="512">
    <var-decl name="padding_width" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="576">
    <var-decl name="dilation_width" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_nn_upsample_options" size-in-bits="192" is-struct="yes" visibility="default" id="956c521c">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="mode" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="align_corners" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_nn_conv_options" type-id="becf03d1" id="c44f2756" />
  <typedef-decl name="hst_nn_pool_options" type-id="312264f9" id="d5f46b8a" />
  <typedef-decl name="hst_nn_upsample_options" type-id="956c521c" id="ca4b9893" />
  <qualified-type-def type-id="c44f2756" const="yes" id="f05d3866" />
  <pointer-type-def type-id="f05d3866" size-in-bits="64" id="aebf9fa4" />
  <qualified-type-def type-id="d5f46b8a" const="yes" id="30d0f55a" />
  <pointer-type-def type-id="30d0f55a" size-in-bits="64" id="48f25f50" />
  <qualified-type-def type-id="ca4b9893" const="yes" id="c637b643" />
  <pointer-type-def type-id="c637b643" size-in-bits="64" id="72b4274b" />
  <pointer-type-def type-id="c44f2756" size-in-bits="64" id="bcf016e9" />
  <pointer-type-def type-id="d5f46b8a" size-in-bits="64" id="b3fc8881" />
  <pointer-type-def type-id="ca4b9893" size-in-bits="64" id="16a43aaa" />
  <function-decl name="hst_nn_conv_options_init" mangled-name="hst_nn_conv_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_conv_options_init">
   <parameter type-id="bcf016e9" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_nn_conv1d_with" mangled-name="hst_nn_conv1d_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_conv1d_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="in_channels" />
   <parameter type-id="9da381c4" name="out_channels" />
   <parameter type-id="9da381c4" name="kernel_size" />
   <parameter type-id="aebf9fa4" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_conv2d_with" mangled-name="hst_nn_conv2d_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_conv2d_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="in_channels" />
   <parameter type-id="9da381c4" name="out_channels" />
   <parameter type-id="9da381c4" name="kernel_size" />
   <parameter type-id="aebf9fa4" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_conv_transpose2d_with" mangled-name="hst_nn_conv_transpose2d_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_conv_transpose2d_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="in_channels" />
   <parameter type-id="9da381c4" name="out_channels" />
   <parameter type-id="9da381c4" name="kernel_size" />
   <parameter type-id="aebf9fa4" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_conv1d" mangled-name="hst_nn_conv1d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_conv1d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="in_channels" />
   <parameter type-id="9da381c4" name="out_channels" />
   <parameter type-id="9da381c4" name="kernel_size" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_conv2d" mangled-name="hst_nn_conv2d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_conv2d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="in_channels" />
   <parameter type-id="9da381c4" name="out_channels" />
   <parameter type-id="9da381c4" name="kernel_size" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_conv_transpose2d" mangled-name="hst_nn_conv_transpose2d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_conv_transpose2d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="in_channels" />
   <parameter type-id="9da381c4" name="out_channels" />
   <parameter type-id="9da381c4" name="kernel_size" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_pool_options_init" mangled-name="hst_nn_pool_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_pool_options_init">
   <parameter type-id="b3fc8881" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_nn_max_pool1d_with" mangled-name="hst_nn_max_pool1d_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_max_pool1d_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="kernel_size" />
   <parameter type-id="48f25f50" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_max_pool2d_with" mangled-name="hst_nn_max_pool2d_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_max_pool2d_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="kernel_size" />
   <parameter type-id="48f25f50" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_avg_pool1d_with" mangled-name="hst_nn_avg_pool1d_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_avg_pool1d_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="kernel_size" />
   <parameter type-id="48f25f50" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_avg_pool2d_with" mangled-name="hst_nn_avg_pool2d_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_avg_pool2d_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="kernel_size" />
   <parameter type-id="48f25f50" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_max_pool1d" mangled-name="hst_nn_max_pool1d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_max_pool1d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="kernel_size" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_max_pool2d" mangled-name="hst_nn_max_pool2d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_max_pool2d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="kernel_size" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_avg_pool1d" mangled-name="hst_nn_avg_pool1d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_avg_pool1d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="kernel_size" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_avg_pool2d" mangled-name="hst_nn_avg_pool2d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_avg_pool2d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="kernel_size" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_adaptive_avg_pool2d" mangled-name="hst_nn_adaptive_avg_pool2d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_adaptive_avg_pool2d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="height" />
   <parameter type-id="9da381c4" name="width" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_adaptive_max_pool2d" mangled-name="hst_nn_adaptive_max_pool2d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_adaptive_max_pool2d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="height" />
   <parameter type-id="9da381c4" name="width" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_upsample_options_init" mangled-name="hst_nn_upsample_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_upsample_options_init">
   <parameter type-id="16a43aaa" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_nn_upsample_with" mangled-name="hst_nn_upsample_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_upsample_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="a0eb0f08" name="scale_factor" />
   <parameter type-id="72b4274b" name="options" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_upsample" mangled-name="hst_nn_upsample" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_upsample">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="a0eb0f08" name="scale_factor" />
   <return type-id="25f8ea05" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="state.c" language="LANG_C11">
  <class-decl name="hst_module_load_options" size-in-bits="128" is-struct="yes" visibility="default" id="9758e197">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="strict" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_module_load_options" type-id="9758e197" id="91acc5c8" />
  <qualified-type-def type-id="91acc5c8" const="yes" id="27b4a118" />
  <pointer-type-def type-id="27b4a118" size-in-bits="64" id="b359c1b6" />
  <pointer-type-def type-id="91acc5c8" size-in-bits="64" id="34e1cf7f" />
  <function-decl name="hst_module_state" mangled-name="hst_module_state" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_state">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_module_load_options_init" mangled-name="hst_module_load_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_load_options_init">
   <parameter type-id="34e1cf7f" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_module_load_state_with" mangled-name="hst_module_load_state_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_load_state_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <parameter type-id="93edcac1" name="state" />
   <parameter type-id="b359c1b6" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_module_load_state" mangled-name="hst_module_load_state" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_load_state">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <parameter type-id="93edcac1" name="state" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_module_copy_state" mangled-name="hst_module_copy_state" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_copy_state">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <parameter type-id="25f8ea05" name="source" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="structure.c" language="LANG_C11">
  <function-decl name="hst_nn_identity" mangled-name="hst_nn_identity" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_identity">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_sequential" mangled-name="hst_nn_sequential" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_sequential">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_flatten" mangled-name="hst_nn_flatten" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_flatten">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="25f8ea05" />
  </function-decl>
  <function-decl name="hst_nn_unflatten" mangled-name="hst_nn_unflatten" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nn_unflatten">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="505bed1a" name="sizes" />
   <parameter type-id="9da381c4" name="count" />
   <return type-id="25f8ea05" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="tree.c" language="LANG_C11">
  <function-decl name="hst_module_parameters" mangled-name="hst_module_parameters" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_parameters">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_module_buffers" mangled-name="hst_module_buffers" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_buffers">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_module_set_requires_grad" mangled-name="hst_module_set_requires_grad" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_set_requires_grad">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <parameter type-id="c894953d" name="requires_grad" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_module_set_training" mangled-name="hst_module_set_training" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_set_training">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <parameter type-id="c894953d" name="training" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_module_is_training" mangled-name="hst_module_is_training" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_is_training">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <return type-id="c894953d" />
  </function-decl>
  <function-decl name="hst_module_clone" mangled-name="hst_module_clone" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_module_clone">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="25f8ea05" name="module" />
   <return type-id="25f8ea05" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="call_by_name.c" language="LANG_C11">
  <class-decl name="hst_named_value" size-in-bits="256" is-struct="yes" visibility="default" id="070a7660">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="name" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="value" type-id="c8d59305" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_named_value" type-id="070a7660" id="f79481fb" />
  <qualified-type-def type-id="f79481fb" const="yes" id="be8021eb" />
  <pointer-type-def type-id="be8021eb" size-in-bits="64" id="a4b522d3" />
  <function-decl name="hst_op_call" mangled-name="hst_op_call" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_op_call">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="471a2943" name="op" />
   <parameter type-id="9ee5516d" name="arguments" />
   <parameter type-id="9da381c4" name="argument_count" />
   <parameter type-id="e7f37390" name="results" />
   <parameter type-id="9da381c4" name="result_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_op_call_named" mangled-name="hst_op_call_named" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_op_call_named">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="name" />
   <parameter type-id="a4b522d3" name="arguments" />
   <parameter type-id="9da381c4" name="count" />
   <return type-id="93edcac1" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="fallback.c" language="LANG_C11">
  <function-decl name="hst_cpu_fallback_calls" mangled-name="hst_cpu_fallback_calls" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cpu_fallback_calls">
   <parameter type-id="2be6cda6" name="device" />
   <parameter type-id="471a2943" name="op" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_cpu_fallback" mangled-name="hst_cpu_fallback" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cpu_fallback">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="471a2943" name="op" />
   <parameter type-id="9ee5516d" name="arguments" />
   <parameter type-id="9da381c4" name="argument_count" />
   <parameter type-id="93edcac1" name="results" />
   <parameter type-id="eaa32e2f" name="user" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="foreach.c" language="LANG_C11">
  <enum-decl name="hst_foreach_route" id="86c8fc28">
   <underlying-type type-id="9cac1fee" />
   <enumerator name="HST_FOREACH_FAST" value="0" />
   <enumerator name="HST_FOREACH_SLOW" value="1" />
  </enum-decl>
  <typedef-decl name="hst_foreach_route" type-id="86c8fc28" id="cfdee62c" />
  <function-decl name="hst_foreach_calls" mangled-name="hst_foreach_calls" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_calls">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="cfdee62c" name="route" />
   <return type-id="9da381c4" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="host.c" language="LANG_C11">
  <function-decl name="hst_tensor_wrap" mangled-name="hst_tensor_wrap" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tensor_wrap">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="eaa32e2f" name="data" />
   <parameter type-id="0fb2f910" name="dtype" />
   <parameter type-id="505bed1a" name="sizes" />
   <parameter type-id="505bed1a" name="strides" />
   <parameter type-id="9da381c4" name="rank" />
   <parameter type-id="eaa32e2f" name="user" />
   <parameter type-id="b1ab9d9b" name="release" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_tensor_wrap_on" mangled-name="hst_tensor_wrap_on" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tensor_wrap_on">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="2be6cda6" name="device" />
   <parameter type-id="eaa32e2f" name="data" />
   <parameter type-id="0fb2f910" name="dtype" />
   <parameter type-id="505bed1a" name="sizes" />
   <parameter type-id="505bed1a" name="strides" />
   <parameter type-id="9da381c4" name="rank" />
   <parameter type-id="eaa32e2f" name="user" />
   <parameter type-id="b1ab9d9b" name="release" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_tensor_from" mangled-name="hst_tensor_from" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tensor_from">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="eaa32e2f" name="data" />
   <parameter type-id="9da381c4" name="count" />
   <parameter type-id="0fb2f910" name="dtype" />
   <parameter type-id="505bed1a" name="sizes" />
   <parameter type-id="9da381c4" name="rank" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_tensor_read" mangled-name="hst_tensor_read" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tensor_read">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <parameter type-id="eaa32e2f" name="data" />
   <parameter type-id="9da381c4" name="count" />
   <parameter type-id="0fb2f910" name="dtype" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_tensor_write" mangled-name="hst_tensor_write" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tensor_write">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <parameter type-id="eaa32e2f" name="data" />
   <parameter type-id="9da381c4" name="count" />
   <parameter type-id="0fb2f910" name="dtype" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_item" mangled-name="hst_item" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_item">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="a0eb0f08" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="inspection.c" language="LANG_C11">
  <function-decl name="hst_op_arguments" mangled-name="hst_op_arguments" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_op_arguments">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="471a2943" name="op" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_op_returns" mangled-name="hst_op_returns" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_op_returns">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="471a2943" name="op" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_op_defaults" mangled-name="hst_op_defaults" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_op_defaults">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="471a2943" name="handle" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_op_positional_count" mangled-name="hst_op_positional_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_op_positional_count">
   <parameter type-id="471a2943" name="handle" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_op_backends" mangled-name="hst_op_backends" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_op_backends">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="471a2943" name="handle" />
   <return type-id="93edcac1" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="observer.c" language="LANG_C11">
  <class-decl name="hst_call" size-in-bits="832" is-struct="yes" visibility="default" id="c3bd98a1">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="op" type-id="471a2943" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="arguments" type-id="9ee5516d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="argument_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="depth" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="module" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="forward_op" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="phase" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="512">
    <var-decl name="compute" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="576">
    <var-decl name="results" type-id="9ee5516d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="640">
    <var-decl name="result_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="704">
    <var-decl name="message" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="768">
    <var-decl name="status" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_call" type-id="c3bd98a1" id="d390ecac" />
  <typedef-decl name="hst_observer_callback" type-id="63b4d590" id="57cff304" />
  <qualified-type-def type-id="d390ecac" const="yes" id="f05de75c" />
  <pointer-type-def type-id="f05de75c" size-in-bits="64" id="d9d35ec2" />
  <pointer-type-def type-id="d2da649e" size-in-bits="64" id="63b4d590" />
  <function-decl name="hst_phase_name" mangled-name="hst_phase_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_phase_name">
   <parameter type-id="08e4d883" name="phase" />
   <return type-id="80f4b756" />
  </function-decl>
  <function-decl name="hst_observer_begin" mangled-name="hst_observer_begin" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_observer_begin">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="57cff304" name="before" />
   <parameter type-id="57cff304" name="after" />
   <parameter type-id="eaa32e2f" name="user" />
   <parameter type-id="b1ab9d9b" name="destroy" />
   <return type-id="6b6e0f88" />
  </function-decl>
  <function-decl name="hst_observer_leave" mangled-name="hst_observer_leave" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_observer_leave">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-type size-in-bits="64" id="d2da649e">
   <parameter type-id="c5e3188c" />
   <parameter type-id="d9d35ec2" />
   <parameter type-id="cb785ebf" />
   <parameter type-id="eaa32e2f" />
   <return type-id="48b5725f" />
  </function-type>
 </abi-instr>
 <abi-instr address-size="64" path="random.c" language="LANG_C11">
  <function-decl name="hst_generator_draw" mangled-name="hst_generator_draw" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_generator_draw">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="7a79fb08" name="generator" />
   <parameter type-id="5d6479ae" name="words" />
   <parameter type-id="9da381c4" name="count" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="sparse_tensor.c" language="LANG_C11">
  <function-decl name="hst_sparse_new" mangled-name="hst_sparse_new" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sparse_new">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="rows" />
   <parameter type-id="b406573a" name="values" />
   <parameter type-id="9da381c4" name="row_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_to_dense" mangled-name="hst_to_dense" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_to_dense">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_sparse_coalesce" mangled-name="hst_sparse_coalesce" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sparse_coalesce">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_sparse_is_coalesced" mangled-name="hst_sparse_is_coalesced" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sparse_is_coalesced">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="c894953d" />
  </function-decl>
  <function-decl name="hst_sparse_rows" mangled-name="hst_sparse_rows" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sparse_rows">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_sparse_values" mangled-name="hst_sparse_values" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sparse_values">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="b406573a" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="handle_state.c" language="LANG_C11">
  <function-decl name="hst_optim_state" mangled-name="hst_optim_state" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_state">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_optim_load_state" mangled-name="hst_optim_load_state" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_load_state">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="93edcac1" name="state" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="joined.c" language="LANG_C11">
  <function-decl name="hst_optim_join" mangled-name="hst_optim_join" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_join">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="28d9fb65" name="optims" />
   <parameter type-id="9da381c4" name="count" />
   <return type-id="09831902" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="optim.c" language="LANG_C11">
  <function-decl name="hst_optim_backward" mangled-name="hst_optim_backward" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_backward">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="b406573a" name="loss" />
   <parameter type-id="a0eb0f08" name="weight" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_optim_step" mangled-name="hst_optim_step" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_step">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_optim_zero_grad" mangled-name="hst_optim_zero_grad" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_zero_grad">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_optim_backward_step" mangled-name="hst_optim_backward_step" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_backward_step">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="b406573a" name="loss" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="optimizer.c" language="LANG_C11">
  <function-decl name="hst_optim_add_group" mangled-name="hst_optim_add_group" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_add_group">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="93edcac1" name="parameters" />
   <return type-id="9da381c4" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="rules.c" language="LANG_C11">
  <class-decl name="hst_optim_adagrad_options" size-in-bits="384" is-struct="yes" visibility="default" id="d57e817a">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="lr_decay" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="weight_decay" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="initial_accumulator_value" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="eps" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="maximize" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_optim_adam_options" size-in-bits="448" is-struct="yes" visibility="default" id="1dffb7b7">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="beta1" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="beta2" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="eps" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="weight_decay" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="amsgrad" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="maximize" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_optim_adamw_options" size-in-bits="448" is-struct="yes" visibility="default" id="136524d2">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="beta1" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="beta2" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="eps" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="weight_decay" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="amsgrad" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="maximize" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_optim_rowwise_adagrad_options" size-in-bits="384" is-struct="yes" visibility="default" id="6b9881f9">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="eps" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="weight_decay" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="maximize" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="stochastic_rounding" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="seed" type-id="9c313c2d" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_optim_sgd_options" size-in-bits="384" is-struct="yes" visibility="default" id="0a84d220">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="momentum" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dampening" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="weight_decay" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="nesterov" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="maximize" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_optim_adagrad_options" type-id="d57e817a" id="f1f6e095" />
  <typedef-decl name="hst_optim_adam_options" type-id="1dffb7b7" id="6e673726" />
  <typedef-decl name="hst_optim_adamw_options" type-id="136524d2" id="4b0a54bd" />
  <typedef-decl name="hst_optim_rowwise_adagrad_options" type-id="6b9881f9" id="ba5cb48e" />
  <typedef-decl name="hst_optim_sgd_options" type-id="0a84d220" id="025a786f" />
  <qualified-type-def type-id="f1f6e095" const="yes" id="eb2f2f65" />
  <pointer-type-def type-id="eb2f2f65" size-in-bits="64" id="8a47795d" />
  <qualified-type-def type-id="6e673726" const="yes" id="ff05ffb6" />
  <pointer-type-def type-id="ff05ffb6" size-in-bits="64" id="12716294" />
  <qualified-type-def type-id="4b0a54bd" const="yes" id="aeac864d" />
  <pointer-type-def type-id="aeac864d" size-in-bits="64" id="60979425" />
  <qualified-type-def type-id="ba5cb48e" const="yes" id="00ac6ffe" />
  <pointer-type-def type-id="00ac6ffe" size-in-bits="64" id="e3740abc" />
  <qualified-type-def type-id="025a786f" const="yes" id="a0743b3f" />
  <pointer-type-def type-id="a0743b3f" size-in-bits="64" id="abf9020f" />
  <pointer-type-def type-id="f1f6e095" size-in-bits="64" id="44468768" />
  <pointer-type-def type-id="6e673726" size-in-bits="64" id="61b11e3f" />
  <pointer-type-def type-id="4b0a54bd" size-in-bits="64" id="489dabb0" />
  <pointer-type-def type-id="ba5cb48e" size-in-bits="64" id="4c100bd1" />
  <pointer-type-def type-id="025a786f" size-in-bits="64" id="c7d390b6" />
  <function-decl name="hst_optim_adamw_options_init" mangled-name="hst_optim_adamw_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_adamw_options_init">
   <parameter type-id="489dabb0" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_optim_adamw_with" mangled-name="hst_optim_adamw_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_adamw_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="93edcac1" name="parameters" />
   <parameter type-id="a0eb0f08" name="lr" />
   <parameter type-id="60979425" name="options" />
   <return type-id="09831902" />
  </function-decl>
  <function-decl name="hst_optim_adamw" mangled-name="hst_optim_adamw" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_adamw">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="93edcac1" name="parameters" />
   <parameter type-id="a0eb0f08" name="lr" />
   <return type-id="09831902" />
  </function-decl>
  <function-decl name="hst_optim_adam_options_init" mangled-name="hst_optim_adam_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_adam_options_init">
   <parameter type-id="61b11e3f" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_optim_adam_with" mangled-name="hst_optim_adam_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_adam_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="93edcac1" name="parameters" />
   <parameter type-id="a0eb0f08" name="lr" />
   <parameter type-id="12716294" name="options" />
   <return type-id="09831902" />
  </function-decl>
  <function-decl name="hst_optim_adam" mangled-name="hst_optim_adam" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_adam">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="93edcac1" name="parameters" />
   <parameter type-id="a0eb0f08" name="lr" />
   <return type-id="09831902" />
  </function-decl>
  <function-decl name="hst_optim_sgd_options_init" mangled-name="hst_optim_sgd_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_sgd_options_init">
   <parameter type-id="c7d390b6" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_optim_sgd_with" mangled-name="hst_optim_sgd_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_sgd_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="93edcac1" name="parameters" />
   <parameter type-id="a0eb0f08" name="lr" />
   <parameter type-id="abf9020f" name="options" />
   <return type-id="09831902" />
  </function-decl>
  <function-decl name="hst_optim_sgd" mangled-name="hst_optim_sgd" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_sgd">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="93edcac1" name="parameters" />
   <parameter type-id="a0eb0f08" name="lr" />
   <return type-id="09831902" />
  </function-decl>
  <function-decl name="hst_optim_adagrad_options_init" mangled-name="hst_optim_adagrad_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_adagrad_options_init">
   <parameter type-id="44468768" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_optim_adagrad_with" mangled-name="hst_optim_adagrad_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_adagrad_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="93edcac1" name="parameters" />
   <parameter type-id="a0eb0f08" name="lr" />
   <parameter type-id="8a47795d" name="options" />
   <return type-id="09831902" />
  </function-decl>
  <function-decl name="hst_optim_adagrad" mangled-name="hst_optim_adagrad" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_adagrad">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="93edcac1" name="parameters" />
   <parameter type-id="a0eb0f08" name="lr" />
   <return type-id="09831902" />
  </function-decl>
  <function-decl name="hst_optim_rowwise_adagrad_options_init" mangled-name="hst_optim_rowwise_adagrad_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_rowwise_adagrad_options_init">
   <parameter type-id="4c100bd1" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_optim_rowwise_adagrad_with" mangled-name="hst_optim_rowwise_adagrad_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_rowwise_adagrad_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="93edcac1" name="parameters" />
   <parameter type-id="a0eb0f08" name="lr" />
   <parameter type-id="e3740abc" name="options" />
   <return type-id="09831902" />
  </function-decl>
  <function-decl name="hst_optim_rowwise_adagrad" mangled-name="hst_optim_rowwise_adagrad" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_rowwise_adagrad">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="93edcac1" name="parameters" />
   <parameter type-id="a0eb0f08" name="lr" />
   <return type-id="09831902" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="schedules.c" language="LANG_C11">
  <class-decl name="hst_schedule_options" size-in-bits="192" is-struct="yes" visibility="default" id="b2277559">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="warmup_steps" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="final_factor" type-id="a0eb0f08" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_schedule_options" type-id="b2277559" id="1a94cd44" />
  <qualified-type-def type-id="1a94cd44" const="yes" id="93048cb4" />
  <pointer-type-def type-id="93048cb4" size-in-bits="64" id="0e295cba" />
  <pointer-type-def type-id="1a94cd44" size-in-bits="64" id="02fb8a51" />
  <function-decl name="hst_schedule_options_init" mangled-name="hst_schedule_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_schedule_options_init">
   <parameter type-id="02fb8a51" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_optim_warmup_schedule" mangled-name="hst_optim_warmup_schedule" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_warmup_schedule">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="9da381c4" name="warmup_steps" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_optim_cosine_schedule_with" mangled-name="hst_optim_cosine_schedule_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_cosine_schedule_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="9da381c4" name="total_steps" />
   <parameter type-id="0e295cba" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_optim_cosine_schedule" mangled-name="hst_optim_cosine_schedule" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_cosine_schedule">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="9da381c4" name="total_steps" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_optim_linear_schedule_with" mangled-name="hst_optim_linear_schedule_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_linear_schedule_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="9da381c4" name="total_steps" />
   <parameter type-id="0e295cba" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_optim_linear_schedule" mangled-name="hst_optim_linear_schedule" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_linear_schedule">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="9da381c4" name="total_steps" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_optim_step_schedule_with" mangled-name="hst_optim_step_schedule_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_step_schedule_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="9da381c4" name="period" />
   <parameter type-id="a0eb0f08" name="gamma" />
   <parameter type-id="0e295cba" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_optim_step_schedule" mangled-name="hst_optim_step_schedule" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_step_schedule">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="9da381c4" name="period" />
   <parameter type-id="a0eb0f08" name="gamma" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_optim_lr" mangled-name="hst_optim_lr" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_lr">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <return type-id="a0eb0f08" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="settings.c" language="LANG_C11">
  <function-decl name="hst_optim_set" mangled-name="hst_optim_set" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_set">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="9da381c4" name="group" />
   <parameter type-id="80f4b756" name="name" />
   <parameter type-id="a0eb0f08" name="value" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_optim_get" mangled-name="hst_optim_get" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_get">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="9da381c4" name="group" />
   <parameter type-id="80f4b756" name="name" />
   <return type-id="a0eb0f08" />
  </function-decl>
  <function-decl name="hst_optim_set_matching" mangled-name="hst_optim_set_matching" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_set_matching">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="80f4b756" name="pattern" />
   <parameter type-id="80f4b756" name="name" />
   <parameter type-id="a0eb0f08" name="value" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_optim_set_lr" mangled-name="hst_optim_set_lr" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_set_lr">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="a0eb0f08" name="lr" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_optim_set_clip_norm" mangled-name="hst_optim_set_clip_norm" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_set_clip_norm">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="a0eb0f08" name="max_norm" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_optim_set_clip_value" mangled-name="hst_optim_set_clip_value" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_set_clip_value">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="a0eb0f08" name="max_value" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_optim_set_skip_non_finite" mangled-name="hst_optim_set_skip_non_finite" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_set_skip_non_finite">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="c894953d" name="skips" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="slot.c" language="LANG_C11">
  <function-decl name="hst_optim_master" mangled-name="hst_optim_master" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_master">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="b406573a" name="parameter" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_optim_moments" mangled-name="hst_optim_moments" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_moments">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="b406573a" name="parameter" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_optim_take_masters" mangled-name="hst_optim_take_masters" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_take_masters">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_optim_set_compact" mangled-name="hst_optim_set_compact" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_set_compact">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <parameter type-id="9c313c2d" name="seed" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="step.c" language="LANG_C11">
  <function-decl name="hst_optim_applied_steps" mangled-name="hst_optim_applied_steps" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_applied_steps">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_optim_skipped_steps" mangled-name="hst_optim_skipped_steps" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_skipped_steps">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_optim_was_applied" mangled-name="hst_optim_was_applied" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_was_applied">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <return type-id="c894953d" />
  </function-decl>
  <function-decl name="hst_optim_grad_norm" mangled-name="hst_optim_grad_norm" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_optim_grad_norm">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="09831902" name="optim" />
   <return type-id="a0eb0f08" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="bundled.c" language="LANG_C11">
  <function-decl name="hst_device_parse" mangled-name="hst_device_parse" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_device_parse">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="text" />
   <return type-id="2be6cda6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="load.c" language="LANG_C11">
  <function-decl name="hst_plugin_load" mangled-name="hst_plugin_load" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_plugin_load">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="path" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="calls.c" language="LANG_C11">
  <class-decl name="hst_profile" is-struct="yes" visibility="default" id="853da066" is-declaration-only="yes">
      </class-decl>
  <class-decl name="hst_profile_options" size-in-bits="192" is-struct="yes" visibility="default" id="7adefb1f">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="event_limit" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="synchronize" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_summary_record" size-in-bits="704" is-struct="yes" visibility="default" id="828935d9">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="name" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="module" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="phase" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="is_span" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="calls" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="total_time" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="self_time" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="512">
    <var-decl name="bytes_read" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="576">
    <var-decl name="bytes_written" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="640">
    <var-decl name="bytes_allocated" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_profile" type-id="853da066" id="abf3f1b9" />
  <typedef-decl name="hst_profile_options" type-id="7adefb1f" id="05fb449c" />
  <typedef-decl name="hst_summary_record" type-id="828935d9" id="a42e0970" />
  <pointer-type-def type-id="abf3f1b9" size-in-bits="64" id="ac2d563c" />
  <function-decl name="hst_profile_begin" mangled-name="hst_profile_begin" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_profile_begin">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="ac2d563c" name="profile" />
   <return type-id="6b6e0f88" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="chrome_trace.c" language="LANG_C11">
  <function-decl name="hst_profile_save_trace" mangled-name="hst_profile_save_trace" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_profile_save_trace">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="ac2d563c" name="profile" />
   <parameter type-id="80f4b756" name="path" />
   <return type-id="aa2938f6" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="profile.c" language="LANG_C11">
  <qualified-type-def type-id="05fb449c" const="yes" id="dbddf6ec" />
  <pointer-type-def type-id="dbddf6ec" size-in-bits="64" id="e46b79b2" />
  <pointer-type-def type-id="05fb449c" size-in-bits="64" id="5cefaf97" />
  <function-decl name="hst_profile_options_init" mangled-name="hst_profile_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_profile_options_init">
   <parameter type-id="5cefaf97" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_profile_new_with" mangled-name="hst_profile_new_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_profile_new_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="e46b79b2" name="given" />
   <return type-id="ac2d563c" />
  </function-decl>
  <function-decl name="hst_profile_new" mangled-name="hst_profile_new" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_profile_new">
   <parameter type-id="c5e3188c" name="c" />
   <return type-id="ac2d563c" />
  </function-decl>
  <function-decl name="hst_profile_dropped" mangled-name="hst_profile_dropped" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_profile_dropped">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="ac2d563c" name="profile" />
   <return type-id="9da381c4" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="span.c" language="LANG_C11">
  <class-decl name="hst_span" is-struct="yes" visibility="default" id="b8d14069" is-declaration-only="yes">
      </class-decl>
  <typedef-decl name="hst_span" type-id="b8d14069" id="4792b774" />
  <pointer-type-def type-id="4792b774" size-in-bits="64" id="6079cf01" />
  <function-decl name="hst_span_begin" mangled-name="hst_span_begin" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_span_begin">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="name" />
   <return type-id="6079cf01" />
  </function-decl>
  <function-decl name="hst_span_end" mangled-name="hst_span_end" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_span_end">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="6079cf01" name="span" />
   <return type-id="48b5725f" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="summary.c" language="LANG_C11">
  <class-decl name="hst_summary" is-struct="yes" visibility="default" id="cd63d38b" is-declaration-only="yes">
      </class-decl>
  <typedef-decl name="hst_summary" type-id="cd63d38b" id="5d5f1734" />
  <qualified-type-def type-id="a42e0970" const="yes" id="5ab7b680" />
  <pointer-type-def type-id="5ab7b680" size-in-bits="64" id="79348d9e" />
  <pointer-type-def type-id="5d5f1734" size-in-bits="64" id="ce13362b" />
  <function-decl name="hst_profile_summarize" mangled-name="hst_profile_summarize" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_profile_summarize">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="ac2d563c" name="profile" />
   <parameter type-id="c894953d" name="by_module" />
   <return type-id="ce13362b" />
  </function-decl>
  <function-decl name="hst_summary_count" mangled-name="hst_summary_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_summary_count">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="ce13362b" name="summary" />
   <return type-id="9da381c4" />
  </function-decl>
  <function-decl name="hst_summary_at" mangled-name="hst_summary_at" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_summary_at">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="ce13362b" name="summary" />
   <parameter type-id="9da381c4" name="index" />
   <return type-id="79348d9e" />
  </function-decl>
  <function-decl name="hst_summary_table" mangled-name="hst_summary_table" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_summary_table">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="ce13362b" name="summary" />
   <parameter type-id="80f4b756" name="sort_by" />
   <parameter type-id="9da381c4" name="row_limit" />
   <return type-id="80f4b756" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="tokenizer.c" language="LANG_C11">
  <class-decl name="hst_tokenizer" is-struct="yes" visibility="default" id="121d8dd2" is-declaration-only="yes">
      </class-decl>
  <typedef-decl name="hst_tokenizer" type-id="121d8dd2" id="e8470239" />
  <pointer-type-def type-id="e8470239" size-in-bits="64" id="5571e020" />
  <function-decl name="hst_tokenizer_load" mangled-name="hst_tokenizer_load" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tokenizer_load">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="80f4b756" name="path" />
   <return type-id="5571e020" />
  </function-decl>
  <function-decl name="hst_tokenizer_encode" mangled-name="hst_tokenizer_encode" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tokenizer_encode">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="5571e020" name="tokenizer" />
   <parameter type-id="80f4b756" name="text" />
   <parameter type-id="9da381c4" name="length" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_tokenizer_decode" mangled-name="hst_tokenizer_decode" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tokenizer_decode">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="5571e020" name="tokenizer" />
   <parameter type-id="b406573a" name="ids" />
   <return type-id="b406573a" />
  </function-decl>
 </abi-instr>
 <abi-instr address-size="64" path="wrappers.c" language="LANG_C11">
  <class-decl name="hst_add_options" size-in-bits="128" is-struct="yes" visibility="default" id="0bb50a41">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="alpha" type-id="536c180e" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_add_scalar_options" size-in-bits="128" is-struct="yes" visibility="default" id="b5da772c">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="alpha" type-id="536c180e" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_addcdiv_options" size-in-bits="128" is-struct="yes" visibility="default" id="f1e0188d">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="value" type-id="536c180e" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_addcmul_options" size-in-bits="128" is-struct="yes" visibility="default" id="cd0b98dc">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="value" type-id="536c180e" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_addmm_options" size-in-bits="192" is-struct="yes" visibility="default" id="f523e02b">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="beta" type-id="536c180e" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="alpha" type-id="536c180e" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_all_options" size-in-bits="256" is-struct="yes" visibility="default" id="a9c68071">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dim" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dim_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="keepdim" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_amax_options" size-in-bits="128" is-struct="yes" visibility="default" id="c260e953">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="keepdim" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_amin_options" size-in-bits="128" is-struct="yes" visibility="default" id="b4beefb5">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="keepdim" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_any_options" size-in-bits="256" is-struct="yes" visibility="default" id="b1aa4e30">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dim" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dim_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="keepdim" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_apply_dropout_options" size-in-bits="128" is-struct="yes" visibility="default" id="d1675f52">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_arange_from_options" size-in-bits="128" is-struct="yes" visibility="default" id="443984ef">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_arange_options" size-in-bits="128" is-struct="yes" visibility="default" id="8e0a04dc">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_argmax_options" size-in-bits="128" is-struct="yes" visibility="default" id="08cfe3d6">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="keepdim" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_argmin_options" size-in-bits="128" is-struct="yes" visibility="default" id="b96c072c">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="keepdim" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_argsort_options" size-in-bits="128" is-struct="yes" visibility="default" id="ee001c76">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="stable" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_avg_pool1d_options" size-in-bits="448" is-struct="yes" visibility="default" id="ba90694e">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="stride" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="stride_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="padding" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="padding_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="ceil_mode" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="count_include_pad" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_avg_pool2d_options" size-in-bits="512" is-struct="yes" visibility="default" id="bed766e9">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="stride" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="stride_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="padding" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="padding_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="ceil_mode" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="count_include_pad" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="divisor_override" type-id="505bed1a" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_baddbmm_options" size-in-bits="192" is-struct="yes" visibility="default" id="6353b3c5">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="beta" type-id="536c180e" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="alpha" type-id="536c180e" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_batch_norm_options" size-in-bits="128" is-struct="yes" visibility="default" id="e7fd7d4b">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="num_batches_tracked" type-id="b406573a" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_bernoulli_float_options" size-in-bits="128" is-struct="yes" visibility="default" id="10ca7327">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_bernoulli_options" size-in-bits="128" is-struct="yes" visibility="default" id="ed3df262">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_bernoulli_tensor_options" size-in-bits="128" is-struct="yes" visibility="default" id="b6554f50">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_binary_cross_entropy_options" size-in-bits="192" is-struct="yes" visibility="default" id="ea25c944">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="weight" type-id="b406573a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="reduction" type-id="80f4b756" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_binary_cross_entropy_with_logits_options" size-in-bits="256" is-struct="yes" visibility="default" id="b4f4948e">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="weight" type-id="b406573a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="reduction" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="pos_weight" type-id="b406573a" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_conv1d_options" size-in-bits="512" is-struct="yes" visibility="default" id="41e1e8ab">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="stride" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="stride_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="padding" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="padding_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="dilation" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="dilation_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="groups" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_conv1d_padding_options" size-in-bits="384" is-struct="yes" visibility="default" id="027849b1">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="stride" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="stride_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="dilation" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="dilation_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="groups" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_conv2d_options" size-in-bits="512" is-struct="yes" visibility="default" id="31f4f72c">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="stride" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="stride_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="padding" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="padding_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="dilation" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="dilation_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="groups" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_conv2d_padding_options" size-in-bits="384" is-struct="yes" visibility="default" id="e78d7ef2">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="stride" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="stride_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="dilation" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="dilation_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="groups" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_conv_transpose1d_options" size-in-bits="640" is-struct="yes" visibility="default" id="2d3c5b9b">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="stride" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="stride_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="padding" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="padding_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="output_padding" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="output_padding_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="groups" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="512">
    <var-decl name="dilation" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="576">
    <var-decl name="dilation_count" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_conv_transpose2d_options" size-in-bits="640" is-struct="yes" visibility="default" id="d7ffb41c">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="stride" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="stride_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="padding" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="padding_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="output_padding" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="output_padding_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="groups" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="512">
    <var-decl name="dilation" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="576">
    <var-decl name="dilation_count" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_cosine_similarity_options" size-in-bits="128" is-struct="yes" visibility="default" id="0de99ccd">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="eps" type-id="a0eb0f08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_cross_entropy_options" size-in-bits="320" is-struct="yes" visibility="default" id="a14b9e10">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="weight" type-id="b406573a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="ignore_index" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="reduction" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="label_smoothing" type-id="a0eb0f08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_cumsum_options" size-in-bits="128" is-struct="yes" visibility="default" id="e930e5c2">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_diagonal_options" size-in-bits="256" is-struct="yes" visibility="default" id="0a6def63">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="offset" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dim1" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="dim2" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_dropout_options" size-in-bits="128" is-struct="yes" visibility="default" id="dd578025">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_embedding_bag_adagrad_options" size-in-bits="768" is-struct="yes" visibility="default" id="4e6dc969">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="lengths" type-id="b406573a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="mode" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="per_sample_weights" type-id="b406573a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="include_last_offset" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="padding_idx" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="eps" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="weight_decay" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="512">
    <var-decl name="stochastic_rounding" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="576">
    <var-decl name="grad_scale" type-id="b406573a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="640">
    <var-decl name="found_inf" type-id="b406573a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="704">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_embedding_bag_options" size-in-bits="512" is-struct="yes" visibility="default" id="8a47c29e">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="lengths" type-id="b406573a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="mode" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="sparse" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="per_sample_weights" type-id="b406573a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="include_last_offset" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="padding_idx" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_embedding_options" size-in-bits="192" is-struct="yes" visibility="default" id="33bc4a0b">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="padding_idx" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="sparse" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_empty_like_options" size-in-bits="192" is-struct="yes" visibility="default" id="c1e737b5">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_empty_options" size-in-bits="128" is-struct="yes" visibility="default" id="2256beef">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_eye_options" size-in-bits="192" is-struct="yes" visibility="default" id="caaa90a3">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="m" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_fake_quantize_moving_average_options" size-in-bits="192" is-struct="yes" visibility="default" id="2d58b384">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="bits" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="rate" type-id="a0eb0f08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_flatten_options" size-in-bits="128" is-struct="yes" visibility="default" id="cb7d3e64">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="end_dim" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_foreach_add_options" size-in-bits="128" is-struct="yes" visibility="default" id="26496594">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="alpha" type-id="536c180e" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_foreach_add_tensor_options" size-in-bits="128" is-struct="yes" visibility="default" id="27d90fba">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="alpha" type-id="536c180e" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_foreach_copy_options" size-in-bits="128" is-struct="yes" visibility="default" id="3999a516">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="non_blocking" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_foreach_norm_options" size-in-bits="128" is-struct="yes" visibility="default" id="41904199">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_foreach_sub_options" size-in-bits="128" is-struct="yes" visibility="default" id="e3448895">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="alpha" type-id="536c180e" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_full_like_options" size-in-bits="192" is-struct="yes" visibility="default" id="4adb5593">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_full_options" size-in-bits="128" is-struct="yes" visibility="default" id="3cdc3909">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_gelu_options" size-in-bits="128" is-struct="yes" visibility="default" id="ce11536f">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="approximate" type-id="80f4b756" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_hardtanh_options" size-in-bits="192" is-struct="yes" visibility="default" id="c490c838">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="min_val" type-id="536c180e" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="max_val" type-id="536c180e" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_huber_loss_options" size-in-bits="256" is-struct="yes" visibility="default" id="d1195bba">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="reduction" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="delta" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="weight" type-id="b406573a" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_index_add_options" size-in-bits="128" is-struct="yes" visibility="default" id="3216b7ae">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="alpha" type-id="536c180e" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_interpolate_evenly_options" size-in-bits="384" is-struct="yes" visibility="default" id="9732855b">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="size_" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="size_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="mode" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="align_corners" type-id="cfe2266a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="recompute_scale_factor" type-id="cfe2266a" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_interpolate_options" size-in-bits="384" is-struct="yes" visibility="default" id="d8c36565">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="scale_factor" type-id="a6370261" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="scale_factor_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="mode" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="align_corners" type-id="cfe2266a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="recompute_scale_factor" type-id="cfe2266a" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_kaiming_normal_options" size-in-bits="320" is-struct="yes" visibility="default" id="af1dcefc">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="a" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="mode" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="nonlinearity" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_kaiming_uniform_options" size-in-bits="320" is-struct="yes" visibility="default" id="0ffae4ef">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="a" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="mode" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="nonlinearity" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_kl_div_options" size-in-bits="192" is-struct="yes" visibility="default" id="0a0d39fb">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="reduction" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="log_target" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_l1_loss_options" size-in-bits="192" is-struct="yes" visibility="default" id="f1c8f571">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="reduction" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="weight" type-id="b406573a" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_linear_cross_entropy_options" size-in-bits="384" is-struct="yes" visibility="default" id="e5f5b4b8">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="linear_bias" type-id="b406573a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="weight" type-id="b406573a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="reduction" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="ignore_index" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="label_smoothing" type-id="a0eb0f08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_linspace_options" size-in-bits="128" is-struct="yes" visibility="default" id="d5e938bf">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_log_softmax_options" size-in-bits="128" is-struct="yes" visibility="default" id="e11ebf25">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_logsumexp_options" size-in-bits="128" is-struct="yes" visibility="default" id="7d0466aa">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="keepdim" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_max_dim_options" size-in-bits="128" is-struct="yes" visibility="default" id="78277a51">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="keepdim" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_max_pool1d_options" size-in-bits="512" is-struct="yes" visibility="default" id="0f591e68">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="stride" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="stride_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="padding" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="padding_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="dilation" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="dilation_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="ceil_mode" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_max_pool1d_with_indices_options" size-in-bits="512" is-struct="yes" visibility="default" id="52a09319">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="stride" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="stride_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="padding" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="padding_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="dilation" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="dilation_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="ceil_mode" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_max_pool2d_options" size-in-bits="512" is-struct="yes" visibility="default" id="06104597">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="stride" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="stride_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="padding" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="padding_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="dilation" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="dilation_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="ceil_mode" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_max_pool2d_with_indices_options" size-in-bits="512" is-struct="yes" visibility="default" id="23d218fc">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="stride" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="stride_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="padding" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="padding_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="dilation" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="384">
    <var-decl name="dilation_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="448">
    <var-decl name="ceil_mode" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_mean_options" size-in-bits="320" is-struct="yes" visibility="default" id="91721571">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dim" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dim_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="keepdim" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_min_dim_options" size-in-bits="128" is-struct="yes" visibility="default" id="b351ff9f">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="keepdim" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_mse_loss_options" size-in-bits="192" is-struct="yes" visibility="default" id="72d86ebf">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="reduction" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="weight" type-id="b406573a" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_multinomial_options" size-in-bits="128" is-struct="yes" visibility="default" id="9c248803">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_nan_to_num_options" size-in-bits="256" is-struct="yes" visibility="default" id="fa93c4c0">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="nan" type-id="a6370261" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="posinf" type-id="a6370261" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="neginf" type-id="a6370261" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_nll_loss_options" size-in-bits="256" is-struct="yes" visibility="default" id="e4c61f10">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="weight" type-id="b406573a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="ignore_index" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="reduction" type-id="80f4b756" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_norm_named_options" size-in-bits="320" is-struct="yes" visibility="default" id="45e4ac38">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dim" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dim_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="keepdim" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_norm_options" size-in-bits="320" is-struct="yes" visibility="default" id="51d18d26">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dim" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dim_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="keepdim" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_normal_float_float_options" size-in-bits="256" is-struct="yes" visibility="default" id="30c5e157">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_normal_float_tensor_options" size-in-bits="128" is-struct="yes" visibility="default" id="7b426c60">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_normal_options" size-in-bits="128" is-struct="yes" visibility="default" id="f9aaa58b">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_normal_tensor_float_options" size-in-bits="128" is-struct="yes" visibility="default" id="ab4489fe">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_normal_tensor_tensor_options" size-in-bits="128" is-struct="yes" visibility="default" id="4eece273">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_normalize_options" size-in-bits="320" is-struct="yes" visibility="default" id="9322d7e9">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="p" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dim" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="dim_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="eps" type-id="a0eb0f08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_ones_like_options" size-in-bits="192" is-struct="yes" visibility="default" id="e5d177cb">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_ones_options" size-in-bits="128" is-struct="yes" visibility="default" id="52c6d0b1">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_pad_options" size-in-bits="192" is-struct="yes" visibility="default" id="6b1bdba3">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="mode" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="value" type-id="a6370261" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_prod_options" size-in-bits="256" is-struct="yes" visibility="default" id="a865a701">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dim" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="keepdim" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_rand_like_options" size-in-bits="256" is-struct="yes" visibility="default" id="1d090cfd">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_rand_options" size-in-bits="192" is-struct="yes" visibility="default" id="e8931b87">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_randint_from_options" size-in-bits="256" is-struct="yes" visibility="default" id="fb09c2dd">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_randint_like_from_options" size-in-bits="256" is-struct="yes" visibility="default" id="cc787bf1">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_randint_like_options" size-in-bits="256" is-struct="yes" visibility="default" id="d39d599a">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_randint_options" size-in-bits="256" is-struct="yes" visibility="default" id="7cfed5ae">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_randn_like_options" size-in-bits="256" is-struct="yes" visibility="default" id="a39fc847">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_randn_options" size-in-bits="192" is-struct="yes" visibility="default" id="dc8f4ecd">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_random_from_options" size-in-bits="128" is-struct="yes" visibility="default" id="c5450f6a">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_random_options" size-in-bits="128" is-struct="yes" visibility="default" id="2c1f068b">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_random_to_options" size-in-bits="128" is-struct="yes" visibility="default" id="6f9ccfcb">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_randperm_options" size-in-bits="256" is-struct="yes" visibility="default" id="ffbac4ed">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_rotary_embedding_options" size-in-bits="320" is-struct="yes" visibility="default" id="661485f7">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="positions" type-id="b406573a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="offset" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="base" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="interleaved" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_rsub_options" size-in-bits="128" is-struct="yes" visibility="default" id="639702e8">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="alpha" type-id="536c180e" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_rsub_scalar_options" size-in-bits="128" is-struct="yes" visibility="default" id="7c26a3c7">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="alpha" type-id="536c180e" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_scaled_dot_product_attention_options" size-in-bits="384" is-struct="yes" visibility="default" id="5f2b60bf">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="attn_mask" type-id="b406573a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dropout_p" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="is_causal" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="scale" type-id="a6370261" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="enable_gqa" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_smooth_l1_loss_options" size-in-bits="192" is-struct="yes" visibility="default" id="2886bf66">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="reduction" type-id="80f4b756" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="beta" type-id="a0eb0f08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_softmax_options" size-in-bits="128" is-struct="yes" visibility="default" id="8a218f74">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_softplus_options" size-in-bits="192" is-struct="yes" visibility="default" id="48448be8">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="beta" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="threshold" type-id="a0eb0f08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_sort_options" size-in-bits="128" is-struct="yes" visibility="default" id="7e049e5c">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="stable" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_std_options" size-in-bits="320" is-struct="yes" visibility="default" id="55dc1d7b">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dim" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dim_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="correction" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="keepdim" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_std_unbiased_options" size-in-bits="320" is-struct="yes" visibility="default" id="81fa3d41">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dim" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dim_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="unbiased" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="keepdim" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_sub_options" size-in-bits="128" is-struct="yes" visibility="default" id="136d0588">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="alpha" type-id="536c180e" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_sub_scalar_options" size-in-bits="128" is-struct="yes" visibility="default" id="a932ad27">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="alpha" type-id="536c180e" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_sum_options" size-in-bits="320" is-struct="yes" visibility="default" id="b2d6365d">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dim" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dim_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="keepdim" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_topk_options" size-in-bits="192" is-struct="yes" visibility="default" id="f2ca81b8">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="largest" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="sorted" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_trunc_normal_options" size-in-bits="384" is-struct="yes" visibility="default" id="c223ce70">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="mean" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="std" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="a" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="b" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="320">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_uniform_options" size-in-bits="128" is-struct="yes" visibility="default" id="a5cf5332">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_upsample_bilinear2d_backward_options" size-in-bits="192" is-struct="yes" visibility="default" id="5a8f322a">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="scales_h" type-id="a6370261" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="scales_w" type-id="a6370261" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_upsample_bilinear2d_options" size-in-bits="192" is-struct="yes" visibility="default" id="8c820d28">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="scales_h" type-id="a6370261" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="scales_w" type-id="a6370261" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_upsample_nearest1d_backward_options" size-in-bits="128" is-struct="yes" visibility="default" id="e6dff38f">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="scales" type-id="a6370261" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_upsample_nearest1d_options" size-in-bits="128" is-struct="yes" visibility="default" id="15ad69d7">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="scales" type-id="a6370261" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_upsample_nearest2d_backward_options" size-in-bits="192" is-struct="yes" visibility="default" id="166e65aa">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="scales_h" type-id="a6370261" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="scales_w" type-id="a6370261" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_upsample_nearest2d_options" size-in-bits="192" is-struct="yes" visibility="default" id="b6a6eba8">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="scales_h" type-id="a6370261" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="scales_w" type-id="a6370261" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_var_options" size-in-bits="320" is-struct="yes" visibility="default" id="2a7788ff">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dim" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dim_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="correction" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="keepdim" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_var_unbiased_options" size-in-bits="320" is-struct="yes" visibility="default" id="110b2d45">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dim" type-id="505bed1a" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="dim_count" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="192">
    <var-decl name="unbiased" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="256">
    <var-decl name="keepdim" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_xavier_normal_options" size-in-bits="192" is-struct="yes" visibility="default" id="4462d7af">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="gain" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_xavier_uniform_options" size-in-bits="192" is-struct="yes" visibility="default" id="72029f76">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="gain" type-id="a0eb0f08" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="generator" type-id="7a79fb08" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_zeros_like_options" size-in-bits="192" is-struct="yes" visibility="default" id="9023a92f">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="dtype" type-id="9da381c4" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="128">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <class-decl name="hst_zeros_options" size-in-bits="128" is-struct="yes" visibility="default" id="f45e3065">
   <data-member access="public" layout-offset-in-bits="0">
    <var-decl name="size" type-id="9c313c2d" visibility="default" />
   </data-member>
   <data-member access="public" layout-offset-in-bits="64">
    <var-decl name="device" type-id="9da381c4" visibility="default" />
   </data-member>
  </class-decl>
  <typedef-decl name="hst_add_options" type-id="0bb50a41" id="146570c6" />
  <typedef-decl name="hst_add_scalar_options" type-id="b5da772c" id="f435e709" />
  <typedef-decl name="hst_addcdiv_options" type-id="f1e0188d" id="07cbe6de" />
  <typedef-decl name="hst_addcmul_options" type-id="cd0b98dc" id="d6ba7acb" />
  <typedef-decl name="hst_addmm_options" type-id="f523e02b" id="584f68dc" />
  <typedef-decl name="hst_all_options" type-id="a9c68071" id="53578526" />
  <typedef-decl name="hst_amax_options" type-id="c260e953" id="593c3d3e" />
  <typedef-decl name="hst_amin_options" type-id="b4beefb5" id="e8c828c4" />
  <typedef-decl name="hst_any_options" type-id="b1aa4e30" id="2768d3bf" />
  <typedef-decl name="hst_apply_dropout_options" type-id="d1675f52" id="d0646215" />
  <typedef-decl name="hst_arange_from_options" type-id="443984ef" id="0d951634" />
  <typedef-decl name="hst_arange_options" type-id="8e0a04dc" id="8a9273b1" />
  <typedef-decl name="hst_argmax_options" type-id="08cfe3d6" id="4f80bcbf" />
  <typedef-decl name="hst_argmin_options" type-id="b96c072c" id="67b4ebd9" />
  <typedef-decl name="hst_argsort_options" type-id="ee001c76" id="c5a98809" />
  <typedef-decl name="hst_avg_pool1d_options" type-id="ba90694e" id="4502085b" />
  <typedef-decl name="hst_avg_pool2d_options" type-id="bed766e9" id="38a0a8dc" />
  <typedef-decl name="hst_baddbmm_options" type-id="6353b3c5" id="deae203a" />
  <typedef-decl name="hst_batch_norm_options" type-id="e7fd7d4b" id="b9660d4a" />
  <typedef-decl name="hst_bernoulli_float_options" type-id="10ca7327" id="eb15e87c" />
  <typedef-decl name="hst_bernoulli_options" type-id="ed3df262" id="3a7122d9" />
  <typedef-decl name="hst_bernoulli_tensor_options" type-id="b6554f50" id="d7d8e90d" />
  <typedef-decl name="hst_binary_cross_entropy_options" type-id="ea25c944" id="ea750b29" />
  <typedef-decl name="hst_binary_cross_entropy_with_logits_options" type-id="b4f4948e" id="f3cf8be7" />
  <typedef-decl name="hst_conv1d_options" type-id="41e1e8ab" id="1070c4ce" />
  <typedef-decl name="hst_conv1d_padding_options" type-id="027849b1" id="50ce2cb0" />
  <typedef-decl name="hst_conv2d_options" type-id="31f4f72c" id="14b7c269" />
  <typedef-decl name="hst_conv2d_padding_options" type-id="e78d7ef2" id="e8bf7edb" />
  <typedef-decl name="hst_conv_transpose1d_options" type-id="2d3c5b9b" id="9fbfb8d6" />
  <typedef-decl name="hst_conv_transpose2d_options" type-id="d7ffb41c" id="960903f1" />
  <typedef-decl name="hst_cosine_similarity_options" type-id="0de99ccd" id="3d01ecfa" />
  <typedef-decl name="hst_cross_entropy_options" type-id="a14b9e10" id="70eb172f" />
  <typedef-decl name="hst_cumsum_options" type-id="e930e5c2" id="6bd58b3b" />
  <typedef-decl name="hst_diagonal_options" type-id="0a6def63" id="72900a6a" />
  <typedef-decl name="hst_dropout_options" type-id="dd578025" id="780b83aa" />
  <typedef-decl name="hst_embedding_bag_adagrad_options" type-id="4e6dc969" id="45ae5b12" />
  <typedef-decl name="hst_embedding_bag_options" type-id="8a47c29e" id="16d59681" />
  <typedef-decl name="hst_embedding_options" type-id="33bc4a0b" id="91cf410c" />
  <typedef-decl name="hst_empty_like_options" type-id="c1e737b5" id="826a0298" />
  <typedef-decl name="hst_empty_options" type-id="2256beef" id="c67a20a8" />
  <typedef-decl name="hst_eye_options" type-id="caaa90a3" id="35d9d9ac" />
  <typedef-decl name="hst_fake_quantize_moving_average_options" type-id="2d58b384" id="c0b5f035" />
  <typedef-decl name="hst_flatten_options" type-id="cb7d3e64" id="091941ab" />
  <typedef-decl name="hst_foreach_add_options" type-id="26496594" id="6de5fe83" />
  <typedef-decl name="hst_foreach_add_tensor_options" type-id="27d90fba" id="73b21207" />
  <typedef-decl name="hst_foreach_copy_options" type-id="3999a516" id="ba71348f" />
  <typedef-decl name="hst_foreach_norm_options" type-id="41904199" id="c817d250" />
  <typedef-decl name="hst_foreach_sub_options" type-id="e3448895" id="67bfebc2" />
  <typedef-decl name="hst_full_like_options" type-id="4adb5593" id="7d53e474" />
  <typedef-decl name="hst_full_options" type-id="3cdc3909" id="de6dac84" />
  <typedef-decl name="hst_gelu_options" type-id="ce11536f" id="b21c893e" />
  <typedef-decl name="hst_hardtanh_options" type-id="c490c838" id="4e997971" />
  <typedef-decl name="hst_huber_loss_options" type-id="d1195bba" id="b694375b" />
  <typedef-decl name="hst_index_add_options" type-id="3216b7ae" id="1069d019" />
  <typedef-decl name="hst_interpolate_evenly_options" type-id="9732855b" id="193b481e" />
  <typedef-decl name="hst_interpolate_options" type-id="d8c36565" id="94a723d2" />
  <typedef-decl name="hst_kaiming_normal_options" type-id="af1dcefc" id="d5390315" />
  <typedef-decl name="hst_kaiming_uniform_options" type-id="0ffae4ef" id="8f1b892c" />
  <typedef-decl name="hst_kl_div_options" type-id="0a0d39fb" id="b2d2695e" />
  <typedef-decl name="hst_l1_loss_options" type-id="f1c8f571" id="da64328a" />
  <typedef-decl name="hst_linear_cross_entropy_options" type-id="e5f5b4b8" id="97add7dd" />
  <typedef-decl name="hst_linspace_options" type-id="d5e938bf" id="61c59842" />
  <typedef-decl name="hst_log_softmax_options" type-id="e11ebf25" id="1a0b73c6" />
  <typedef-decl name="hst_logsumexp_options" type-id="7d0466aa" id="f36f7959" />
  <typedef-decl name="hst_max_dim_options" type-id="78277a51" id="a0c8cb3e" />
  <typedef-decl name="hst_max_pool1d_options" type-id="0f591e68" id="fd728d75" />
  <typedef-decl name="hst_max_pool1d_with_indices_options" type-id="52a09319" id="455e5986" />
  <typedef-decl name="hst_max_pool2d_options" type-id="06104597" id="3c33322a" />
  <typedef-decl name="hst_max_pool2d_with_indices_options" type-id="23d218fc" id="a53972bf" />
  <typedef-decl name="hst_mean_options" type-id="91721571" id="94136130" />
  <typedef-decl name="hst_min_dim_options" type-id="b351ff9f" id="457172e4" />
  <typedef-decl name="hst_mse_loss_options" type-id="72d86ebf" id="0df0230e" />
  <typedef-decl name="hst_multinomial_options" type-id="9c248803" id="ca3baf28" />
  <typedef-decl name="hst_nan_to_num_options" type-id="fa93c4c0" id="60a31d6d" />
  <typedef-decl name="hst_nll_loss_options" type-id="e4c61f10" id="48a517d1" />
  <typedef-decl name="hst_norm_named_options" type-id="45e4ac38" id="eb2e325d" />
  <typedef-decl name="hst_norm_options" type-id="51d18d26" id="f09b5ef3" />
  <typedef-decl name="hst_normal_float_float_options" type-id="30c5e157" id="b5b4fb92" />
  <typedef-decl name="hst_normal_float_tensor_options" type-id="7b426c60" id="be7550cf" />
  <typedef-decl name="hst_normal_options" type-id="f9aaa58b" id="bfccf6ae" />
  <typedef-decl name="hst_normal_tensor_float_options" type-id="ab4489fe" id="d193bf8d" />
  <typedef-decl name="hst_normal_tensor_tensor_options" type-id="4eece273" id="59038b62" />
  <typedef-decl name="hst_normalize_options" type-id="9322d7e9" id="7f8c8f56" />
  <typedef-decl name="hst_ones_like_options" type-id="e5d177cb" id="7ab9687c" />
  <typedef-decl name="hst_ones_options" type-id="52c6d0b1" id="eb42b89c" />
  <typedef-decl name="hst_pad_options" type-id="6b1bdba3" id="2b651624" />
  <typedef-decl name="hst_prod_options" type-id="a865a701" id="a5436b7c" />
  <typedef-decl name="hst_rand_like_options" type-id="1d090cfd" id="dae02a7e" />
  <typedef-decl name="hst_rand_options" type-id="e8931b87" id="2c73e552" />
  <typedef-decl name="hst_randint_from_options" type-id="fb09c2dd" id="329bc8ac" />
  <typedef-decl name="hst_randint_like_from_options" type-id="cc787bf1" id="2b241b92" />
  <typedef-decl name="hst_randint_like_options" type-id="d39d599a" id="a0e351d3" />
  <typedef-decl name="hst_randint_options" type-id="7cfed5ae" id="c5907f49" />
  <typedef-decl name="hst_randn_like_options" type-id="a39fc847" id="7822a11a" />
  <typedef-decl name="hst_randn_options" type-id="dc8f4ecd" id="5227782e" />
  <typedef-decl name="hst_random_from_options" type-id="c5450f6a" id="e1d941e1" />
  <typedef-decl name="hst_random_options" type-id="2c1f068b" id="b2f0c5aa" />
  <typedef-decl name="hst_random_to_options" type-id="6f9ccfcb" id="84b177a8" />
  <typedef-decl name="hst_randperm_options" type-id="ffbac4ed" id="85db5d80" />
  <typedef-decl name="hst_rotary_embedding_options" type-id="661485f7" id="3bf416ea" />
  <typedef-decl name="hst_rsub_options" type-id="639702e8" id="90f058d5" />
  <typedef-decl name="hst_rsub_scalar_options" type-id="7c26a3c7" id="4e74c4b8" />
  <typedef-decl name="hst_scaled_dot_product_attention_options" type-id="5f2b60bf" id="a549f9e2" />
  <typedef-decl name="hst_smooth_l1_loss_options" type-id="2886bf66" id="ddc8921b" />
  <typedef-decl name="hst_softmax_options" type-id="8a218f74" id="a4ed15fb" />
  <typedef-decl name="hst_softplus_options" type-id="48448be8" id="a6cb0b11" />
  <typedef-decl name="hst_sort_options" type-id="7e049e5c" id="204e9ac5" />
  <typedef-decl name="hst_std_options" type-id="55dc1d7b" id="e1dbdab8" />
  <typedef-decl name="hst_std_unbiased_options" type-id="81fa3d41" id="1a13cbc0" />
  <typedef-decl name="hst_sub_options" type-id="136d0588" id="bd5ee007" />
  <typedef-decl name="hst_sub_scalar_options" type-id="a932ad27" id="e1a1bc3e" />
  <typedef-decl name="hst_sum_options" type-id="b2d6365d" id="7663069e" />
  <typedef-decl name="hst_topk_options" type-id="f2ca81b8" id="978ab351" />
  <typedef-decl name="hst_trunc_normal_options" type-id="c223ce70" id="fd2d9f55" />
  <typedef-decl name="hst_uniform_options" type-id="a5cf5332" id="3aef4119" />
  <typedef-decl name="hst_upsample_bilinear2d_backward_options" type-id="5a8f322a" id="551c2443" />
  <typedef-decl name="hst_upsample_bilinear2d_options" type-id="8c820d28" id="14fb17cb" />
  <typedef-decl name="hst_upsample_nearest1d_backward_options" type-id="e6dff38f" id="3e2da518" />
  <typedef-decl name="hst_upsample_nearest1d_options" type-id="15ad69d7" id="1cfbedda" />
  <typedef-decl name="hst_upsample_nearest2d_backward_options" type-id="166e65aa" id="60c3bbd9" />
  <typedef-decl name="hst_upsample_nearest2d_options" type-id="b6a6eba8" id="1b80c3e5" />
  <typedef-decl name="hst_var_options" type-id="2a7788ff" id="b12973e8" />
  <typedef-decl name="hst_var_unbiased_options" type-id="110b2d45" id="0b55d230" />
  <typedef-decl name="hst_xavier_normal_options" type-id="4462d7af" id="d9e3cb64" />
  <typedef-decl name="hst_xavier_uniform_options" type-id="72029f76" id="0d94df87" />
  <typedef-decl name="hst_zeros_like_options" type-id="9023a92f" id="7e7afcb2" />
  <typedef-decl name="hst_zeros_options" type-id="f45e3065" id="6d071156" />
  <qualified-type-def type-id="146570c6" const="yes" id="16bdbd56" />
  <pointer-type-def type-id="16bdbd56" size-in-bits="64" id="48b14a34" />
  <qualified-type-def type-id="f435e709" const="yes" id="c76efad9" />
  <pointer-type-def type-id="c76efad9" size-in-bits="64" id="e6b50c89" />
  <qualified-type-def type-id="07cbe6de" const="yes" id="9d754bce" />
  <pointer-type-def type-id="9d754bce" size-in-bits="64" id="c3a677ec" />
  <qualified-type-def type-id="d6ba7acb" const="yes" id="dc6ada7b" />
  <pointer-type-def type-id="dc6ada7b" size-in-bits="64" id="4d35ad83" />
  <qualified-type-def type-id="584f68dc" const="yes" id="5280c2ac" />
  <pointer-type-def type-id="5280c2ac" size-in-bits="64" id="66b238f2" />
  <qualified-type-def type-id="53578526" const="yes" id="b103fa36" />
  <pointer-type-def type-id="b103fa36" size-in-bits="64" id="c542ba14" />
  <qualified-type-def type-id="593c3d3e" const="yes" id="39cd398e" />
  <pointer-type-def type-id="39cd398e" size-in-bits="64" id="a211bd2c" />
  <qualified-type-def type-id="e8c828c4" const="yes" id="577b64b4" />
  <pointer-type-def type-id="577b64b4" size-in-bits="64" id="553f64ba" />
  <qualified-type-def type-id="2768d3bf" const="yes" id="af1f14ef" />
  <pointer-type-def type-id="af1f14ef" size-in-bits="64" id="72edb21f" />
  <qualified-type-def type-id="d0646215" const="yes" id="cae6a965" />
  <pointer-type-def type-id="cae6a965" size-in-bits="64" id="b81c875d" />
  <qualified-type-def type-id="0d951634" const="yes" id="d1d22ba4" />
  <pointer-type-def type-id="d1d22ba4" size-in-bits="64" id="dbda908a" />
  <qualified-type-def type-id="8a9273b1" const="yes" id="734d28c1" />
  <pointer-type-def type-id="734d28c1" size-in-bits="64" id="6d7769f1" />
  <qualified-type-def type-id="4f80bcbf" const="yes" id="02c440af" />
  <pointer-type-def type-id="02c440af" size-in-bits="64" id="dff1915f" />
  <qualified-type-def type-id="67b4ebd9" const="yes" id="915c7ea9" />
  <pointer-type-def type-id="915c7ea9" size-in-bits="64" id="579b2839" />
  <qualified-type-def type-id="c5a98809" const="yes" id="e7a17159" />
  <pointer-type-def type-id="e7a17159" size-in-bits="64" id="16259809" />
  <qualified-type-def type-id="4502085b" const="yes" id="981b7f0b" />
  <pointer-type-def type-id="981b7f0b" size-in-bits="64" id="944920f3" />
  <qualified-type-def type-id="38a0a8dc" const="yes" id="6bacab8c" />
  <pointer-type-def type-id="6bacab8c" size-in-bits="64" id="26d23652" />
  <qualified-type-def type-id="deae203a" const="yes" id="12a1cb4a" />
  <pointer-type-def type-id="12a1cb4a" size-in-bits="64" id="b4b32820" />
  <qualified-type-def type-id="b9660d4a" const="yes" id="b23356da" />
  <pointer-type-def type-id="b23356da" size-in-bits="64" id="76d1dbd0" />
  <qualified-type-def type-id="eb15e87c" const="yes" id="10875acc" />
  <pointer-type-def type-id="10875acc" size-in-bits="64" id="eb141812" />
  <qualified-type-def type-id="3a7122d9" const="yes" id="e939a0e9" />
  <pointer-type-def type-id="e939a0e9" size-in-bits="64" id="e8b812f9" />
  <qualified-type-def type-id="d7d8e90d" const="yes" id="d93f113d" />
  <pointer-type-def type-id="d93f113d" size-in-bits="64" id="1547e735" />
  <qualified-type-def type-id="ea750b29" const="yes" id="6f615679" />
  <pointer-type-def type-id="6f615679" size-in-bits="64" id="a93ae4a9" />
  <qualified-type-def type-id="f3cf8be7" const="yes" id="eedb8577" />
  <pointer-type-def type-id="eedb8577" size-in-bits="64" id="6092f167" />
  <qualified-type-def type-id="1070c4ce" const="yes" id="83737e7e" />
  <pointer-type-def type-id="83737e7e" size-in-bits="64" id="42cfde3c" />
  <qualified-type-def type-id="50ce2cb0" const="yes" id="184f2420" />
  <pointer-type-def type-id="184f2420" size-in-bits="64" id="4e95bbbe" />
  <qualified-type-def type-id="14b7c269" const="yes" id="6e960499" />
  <pointer-type-def type-id="6e960499" size-in-bits="64" id="c92965c9" />
  <qualified-type-def type-id="e8bf7edb" const="yes" id="c2d93dcb" />
  <pointer-type-def type-id="c2d93dcb" size-in-bits="64" id="9cfc6933" />
  <qualified-type-def type-id="9fbfb8d6" const="yes" id="3fdf14c6" />
  <pointer-type-def type-id="3fdf14c6" size-in-bits="64" id="782def84" />
  <qualified-type-def type-id="960903f1" const="yes" id="5013cd61" />
  <pointer-type-def type-id="5013cd61" size-in-bits="64" id="5a2c2d11" />
  <qualified-type-def type-id="3d01ecfa" const="yes" id="2aab958a" />
  <pointer-type-def type-id="2aab958a" size-in-bits="64" id="cc1c8ae0" />
  <qualified-type-def type-id="70eb172f" const="yes" id="fe343dbf" />
  <pointer-type-def type-id="fe343dbf" size-in-bits="64" id="c13cf18f" />
  <qualified-type-def type-id="6bd58b3b" const="yes" id="9df72bcb" />
  <pointer-type-def type-id="9df72bcb" size-in-bits="64" id="8d1a1333" />
  <qualified-type-def type-id="72900a6a" const="yes" id="e11a899a" />
  <pointer-type-def type-id="e11a899a" size-in-bits="64" id="0cc6c010" />
  <qualified-type-def type-id="780b83aa" const="yes" id="a26419ba" />
  <pointer-type-def type-id="a26419ba" size-in-bits="64" id="33943db0" />
  <qualified-type-def type-id="45ae5b12" const="yes" id="6aaf5ec2" />
  <pointer-type-def type-id="6aaf5ec2" size-in-bits="64" id="da126738" />
  <qualified-type-def type-id="16d59681" const="yes" id="1f952031" />
  <pointer-type-def type-id="1f952031" size-in-bits="64" id="d2c18a81" />
  <qualified-type-def type-id="91cf410c" const="yes" id="756f515c" />
  <pointer-type-def type-id="756f515c" size-in-bits="64" id="543d3cc2" />
  <qualified-type-def type-id="826a0298" const="yes" id="b5ed0dc8" />
  <pointer-type-def type-id="b5ed0dc8" size-in-bits="64" id="462cdac6" />
  <qualified-type-def type-id="c67a20a8" const="yes" id="d262f498" />
  <pointer-type-def type-id="d262f498" size-in-bits="64" id="e3c73436" />
  <qualified-type-def type-id="35d9d9ac" const="yes" id="54f3759c" />
  <pointer-type-def type-id="54f3759c" size-in-bits="64" id="71424d82" />
  <qualified-type-def type-id="c0b5f035" const="yes" id="02a2dbe5" />
  <pointer-type-def type-id="02a2dbe5" size-in-bits="64" id="f56006dd" />
  <qualified-type-def type-id="091941ab" const="yes" id="798b6f7b" />
  <pointer-type-def type-id="798b6f7b" size-in-bits="64" id="a7803c83" />
  <qualified-type-def type-id="6de5fe83" const="yes" id="4e4dd793" />
  <pointer-type-def type-id="4e4dd793" size-in-bits="64" id="fd8a983b" />
  <qualified-type-def type-id="73b21207" const="yes" id="a69828f7" />
  <pointer-type-def type-id="a69828f7" size-in-bits="64" id="1e8853e7" />
  <qualified-type-def type-id="ba71348f" const="yes" id="f76f18bf" />
  <pointer-type-def type-id="f76f18bf" size-in-bits="64" id="18e3b28f" />
  <qualified-type-def type-id="c817d250" const="yes" id="312af1e0" />
  <pointer-type-def type-id="312af1e0" size-in-bits="64" id="309aa0fe" />
  <qualified-type-def type-id="67bfebc2" const="yes" id="b8e2cf92" />
  <pointer-type-def type-id="b8e2cf92" size-in-bits="64" id="c50cfea8" />
  <qualified-type-def type-id="7d53e474" const="yes" id="8f4a3504" />
  <pointer-type-def type-id="8f4a3504" size-in-bits="64" id="bfd1b76a" />
  <qualified-type-def type-id="de6dac84" const="yes" id="bcb79754" />
  <pointer-type-def type-id="bcb79754" size-in-bits="64" id="93037b5a" />
  <qualified-type-def type-id="b21c893e" const="yes" id="d24fe6ce" />
  <pointer-type-def type-id="d24fe6ce" size-in-bits="64" id="f7c878ec" />
  <qualified-type-def type-id="4e997971" const="yes" id="e54eba21" />
  <pointer-type-def type-id="e54eba21" size-in-bits="64" id="05eedf51" />
  <qualified-type-def type-id="b694375b" const="yes" id="1f1bbaeb" />
  <pointer-type-def type-id="1f1bbaeb" size-in-bits="64" id="b9a6fdd3" />
  <qualified-type-def type-id="1069d019" const="yes" id="ce7eb869" />
  <pointer-type-def type-id="ce7eb869" size-in-bits="64" id="547c1179" />
  <qualified-type-def type-id="193b481e" const="yes" id="931c24ae" />
  <pointer-type-def type-id="931c24ae" size-in-bits="64" id="194d7bcc" />
  <qualified-type-def type-id="94a723d2" const="yes" id="2f1f42e2" />
  <pointer-type-def type-id="2f1f42e2" size-in-bits="64" id="f63620d8" />
  <qualified-type-def type-id="d5390315" const="yes" id="ac870ac5" />
  <pointer-type-def type-id="ac870ac5" size-in-bits="64" id="8796363d" />
  <qualified-type-def type-id="8f1b892c" const="yes" id="7cc3d19c" />
  <pointer-type-def type-id="7cc3d19c" size-in-bits="64" id="1e432182" />
  <qualified-type-def type-id="b2d2695e" const="yes" id="0eba350e" />
  <pointer-type-def type-id="0eba350e" size-in-bits="64" id="5321a7ac" />
  <qualified-type-def type-id="da64328a" const="yes" id="63b8ff9a" />
  <pointer-type-def type-id="63b8ff9a" size-in-bits="64" id="ac3a8210" />
  <qualified-type-def type-id="97add7dd" const="yes" id="7f61768d" />
  <pointer-type-def type-id="7f61768d" size-in-bits="64" id="2d6dc8e5" />
  <qualified-type-def type-id="61c59842" const="yes" id="344362f2" />
  <pointer-type-def type-id="344362f2" size-in-bits="64" id="1e149a08" />
  <qualified-type-def type-id="1a0b73c6" const="yes" id="f2455e96" />
  <pointer-type-def type-id="f2455e96" size-in-bits="64" id="1f3421f4" />
  <qualified-type-def type-id="f36f7959" const="yes" id="78109e69" />
  <pointer-type-def type-id="78109e69" size-in-bits="64" id="45292379" />
  <qualified-type-def type-id="a0c8cb3e" const="yes" id="3b924d0e" />
  <pointer-type-def type-id="3b924d0e" size-in-bits="64" id="eb4f6fac" />
  <qualified-type-def type-id="fd728d75" const="yes" id="190eb265" />
  <pointer-type-def type-id="190eb265" size-in-bits="64" id="c122b25d" />
  <qualified-type-def type-id="455e5986" const="yes" id="f4c82c36" />
  <pointer-type-def type-id="f4c82c36" size-in-bits="64" id="731d7014" />
  <qualified-type-def type-id="3c33322a" const="yes" id="1a89dc5a" />
  <pointer-type-def type-id="1a89dc5a" size-in-bits="64" id="37060450" />
  <qualified-type-def type-id="a53972bf" const="yes" id="019c4e6f" />
  <pointer-type-def type-id="019c4e6f" size-in-bits="64" id="ce0f369f" />
  <qualified-type-def type-id="94136130" const="yes" id="3e5792e0" />
  <pointer-type-def type-id="3e5792e0" size-in-bits="64" id="eddc13fe" />
  <qualified-type-def type-id="457172e4" const="yes" id="5fb62c54" />
  <pointer-type-def type-id="5fb62c54" size-in-bits="64" id="29c80a5a" />
  <qualified-type-def type-id="0df0230e" const="yes" id="aad71d7e" />
  <pointer-type-def type-id="aad71d7e" size-in-bits="64" id="44a32b3c" />
  <qualified-type-def type-id="ca3baf28" const="yes" id="ff4dcfb8" />
  <pointer-type-def type-id="ff4dcfb8" size-in-bits="64" id="797dc2d6" />
  <qualified-type-def type-id="60a31d6d" const="yes" id="319f999d" />
  <pointer-type-def type-id="319f999d" size-in-bits="64" id="d53efb15" />
  <qualified-type-def type-id="48a517d1" const="yes" id="b5efdca1" />
  <pointer-type-def type-id="b5efdca1" size-in-bits="64" id="f3982ed1" />
  <qualified-type-def type-id="eb2e325d" const="yes" id="ed5d2f4d" />
  <pointer-type-def type-id="ed5d2f4d" size-in-bits="64" id="10b19f25" />
  <qualified-type-def type-id="f09b5ef3" const="yes" id="eed99943" />
  <pointer-type-def type-id="eed99943" size-in-bits="64" id="698c804b" />
  <qualified-type-def type-id="b5b4fb92" const="yes" id="783ae362" />
  <pointer-type-def type-id="783ae362" size-in-bits="64" id="8cb3ca58" />
  <qualified-type-def type-id="be7550cf" const="yes" id="752aa0bf" />
  <pointer-type-def type-id="752aa0bf" size-in-bits="64" id="071aca8f" />
  <qualified-type-def type-id="bfccf6ae" const="yes" id="1dada73e" />
  <pointer-type-def type-id="1dada73e" size-in-bits="64" id="cc5e047c" />
  <qualified-type-def type-id="d193bf8d" const="yes" id="359dac3d" />
  <pointer-type-def type-id="359dac3d" size-in-bits="64" id="7e35e835" />
  <qualified-type-def type-id="59038b62" const="yes" id="a56f3932" />
  <pointer-type-def type-id="a56f3932" size-in-bits="64" id="8616e0c8" />
  <qualified-type-def type-id="7f8c8f56" const="yes" id="a16c9826" />
  <pointer-type-def type-id="a16c9826" size-in-bits="64" id="29f35ae4" />
  <qualified-type-def type-id="7ab9687c" const="yes" id="fd1870cc" />
  <pointer-type-def type-id="fd1870cc" size-in-bits="64" id="5379ba12" />
  <qualified-type-def type-id="eb42b89c" const="yes" id="a340416c" />
  <pointer-type-def type-id="a340416c" size-in-bits="64" id="4426c132" />
  <qualified-type-def type-id="2b651624" const="yes" id="02196c94" />
  <pointer-type-def type-id="02196c94" size-in-bits="64" id="0c062f1a" />
  <qualified-type-def type-id="a5436b7c" const="yes" id="d0fd8aec" />
  <pointer-type-def type-id="d0fd8aec" size-in-bits="64" id="c52175b2" />
  <qualified-type-def type-id="dae02a7e" const="yes" id="146e788e" />
  <pointer-type-def type-id="146e788e" size-in-bits="64" id="cde7ea2c" />
  <qualified-type-def type-id="2c73e552" const="yes" id="01b2d5a2" />
  <pointer-type-def type-id="01b2d5a2" size-in-bits="64" id="34862518" />
  <qualified-type-def type-id="329bc8ac" const="yes" id="963ec19c" />
  <pointer-type-def type-id="963ec19c" size-in-bits="64" id="3acaf182" />
  <qualified-type-def type-id="2b241b92" const="yes" id="8e180382" />
  <pointer-type-def type-id="8e180382" size-in-bits="64" id="57cdc178" />
  <qualified-type-def type-id="a0e351d3" const="yes" id="f4c19b63" />
  <pointer-type-def type-id="f4c19b63" size-in-bits="64" id="95c773eb" />
  <qualified-type-def type-id="c5907f49" const="yes" id="8dace899" />
  <pointer-type-def type-id="8dace899" size-in-bits="64" id="ba3251c9" />
  <qualified-type-def type-id="7822a11a" const="yes" id="fd25918a" />
  <pointer-type-def type-id="fd25918a" size-in-bits="64" id="22243ee0" />
  <qualified-type-def type-id="5227782e" const="yes" id="51cb7e9e" />
  <pointer-type-def type-id="51cb7e9e" size-in-bits="64" id="7758755c" />
  <qualified-type-def type-id="e1d941e1" const="yes" id="2690f691" />
  <pointer-type-def type-id="2690f691" size-in-bits="64" id="71346861" />
  <qualified-type-def type-id="b2f0c5aa" const="yes" id="b5f852fa" />
  <pointer-type-def type-id="b5f852fa" size-in-bits="64" id="45ea5d70" />
  <qualified-type-def type-id="84b177a8" const="yes" id="f26e4b18" />
  <pointer-type-def type-id="f26e4b18" size-in-bits="64" id="d5a05fb6" />
  <qualified-type-def type-id="85db5d80" const="yes" id="59878e50" />
  <pointer-type-def type-id="59878e50" size-in-bits="64" id="6a654a0e" />
  <qualified-type-def type-id="3bf416ea" const="yes" id="d77754ba" />
  <pointer-type-def type-id="d77754ba" size-in-bits="64" id="c0da1eb0" />
  <qualified-type-def type-id="90f058d5" const="yes" id="ac612c25" />
  <pointer-type-def type-id="ac612c25" size-in-bits="64" id="6bf85b9d" />
  <qualified-type-def type-id="4e74c4b8" const="yes" id="318e1588" />
  <pointer-type-def type-id="318e1588" size-in-bits="64" id="a4ac0e06" />
  <qualified-type-def type-id="a549f9e2" const="yes" id="8d870bd2" />
  <pointer-type-def type-id="8d870bd2" size-in-bits="64" id="c397d768" />
  <qualified-type-def type-id="ddc8921b" const="yes" id="081cfe6b" />
  <pointer-type-def type-id="081cfe6b" size-in-bits="64" id="06a44053" />
  <qualified-type-def type-id="a4ed15fb" const="yes" id="225a382b" />
  <pointer-type-def type-id="225a382b" size-in-bits="64" id="15062993" />
  <qualified-type-def type-id="a6cb0b11" const="yes" id="e04b0221" />
  <pointer-type-def type-id="e04b0221" size-in-bits="64" id="21143751" />
  <qualified-type-def type-id="204e9ac5" const="yes" id="328e5015" />
  <pointer-type-def type-id="328e5015" size-in-bits="64" id="d508532d" />
  <qualified-type-def type-id="e1dbdab8" const="yes" id="e941cd08" />
  <pointer-type-def type-id="e941cd08" size-in-bits="64" id="5495ec86" />
  <qualified-type-def type-id="1a13cbc0" const="yes" id="24055f90" />
  <pointer-type-def type-id="24055f90" size-in-bits="64" id="6e75b1ce" />
  <qualified-type-def type-id="bd5ee007" const="yes" id="603cbf57" />
  <pointer-type-def type-id="603cbf57" size-in-bits="64" id="fca171c7" />
  <qualified-type-def type-id="e1a1bc3e" const="yes" id="1f24b18e" />
  <pointer-type-def type-id="1f24b18e" size-in-bits="64" id="aac3a52c" />
  <qualified-type-def type-id="7663069e" const="yes" id="147f9b2e" />
  <pointer-type-def type-id="147f9b2e" size-in-bits="64" id="48e1074c" />
  <qualified-type-def type-id="978ab351" const="yes" id="e86d0fc1" />
  <pointer-type-def type-id="e86d0fc1" size-in-bits="64" id="ceb00ef1" />
  <qualified-type-def type-id="fd2d9f55" const="yes" id="5a634c25" />
  <pointer-type-def type-id="5a634c25" size-in-bits="64" id="5950bb9d" />
  <qualified-type-def type-id="3aef4119" const="yes" id="ce42d5e9" />
  <pointer-type-def type-id="ce42d5e9" size-in-bits="64" id="763681f9" />
  <qualified-type-def type-id="551c2443" const="yes" id="4d362df3" />
  <pointer-type-def type-id="4d362df3" size-in-bits="64" id="654a2c9b" />
  <qualified-type-def type-id="14fb17cb" const="yes" id="1da02a3b" />
  <pointer-type-def type-id="1da02a3b" size-in-bits="64" id="b42238c3" />
  <qualified-type-def type-id="3e2da518" const="yes" id="32ca41a8" />
  <pointer-type-def type-id="32ca41a8" size-in-bits="64" id="76651fa6" />
  <qualified-type-def type-id="1cfbedda" const="yes" id="9a88872a" />
  <pointer-type-def type-id="9a88872a" size-in-bits="64" id="44ec8500" />
  <qualified-type-def type-id="60c3bbd9" const="yes" id="a89b1169" />
  <pointer-type-def type-id="a89b1169" size-in-bits="64" id="af1c2c79" />
  <qualified-type-def type-id="1b80c3e5" const="yes" id="5bc7e275" />
  <pointer-type-def type-id="5bc7e275" size-in-bits="64" id="daa95b8d" />
  <qualified-type-def type-id="b12973e8" const="yes" id="ab9f3938" />
  <pointer-type-def type-id="ab9f3938" size-in-bits="64" id="3da6d756" />
  <qualified-type-def type-id="0b55d230" const="yes" id="39667f40" />
  <pointer-type-def type-id="39667f40" size-in-bits="64" id="c65a93de" />
  <qualified-type-def type-id="d9e3cb64" const="yes" id="2eb7e2d4" />
  <pointer-type-def type-id="2eb7e2d4" size-in-bits="64" id="897a55da" />
  <qualified-type-def type-id="0d94df87" const="yes" id="e1143cb7" />
  <pointer-type-def type-id="e1143cb7" size-in-bits="64" id="efdb6b27" />
  <qualified-type-def type-id="7e7afcb2" const="yes" id="73699662" />
  <pointer-type-def type-id="73699662" size-in-bits="64" id="f7379358" />
  <qualified-type-def type-id="6d071156" const="yes" id="c9bc4a06" />
  <pointer-type-def type-id="c9bc4a06" size-in-bits="64" id="bf68c344" />
  <pointer-type-def type-id="146570c6" size-in-bits="64" id="9e423d49" />
  <pointer-type-def type-id="f435e709" size-in-bits="64" id="82f7241a" />
  <pointer-type-def type-id="07cbe6de" size-in-bits="64" id="0cb2534d" />
  <pointer-type-def type-id="d6ba7acb" size-in-bits="64" id="73a17dba" />
  <pointer-type-def type-id="584f68dc" size-in-bits="64" id="7abbd78b" />
  <pointer-type-def type-id="53578526" size-in-bits="64" id="95b7d2f9" />
  <pointer-type-def type-id="593c3d3e" size-in-bits="64" id="38507e83" />
  <pointer-type-def type-id="e8c828c4" size-in-bits="64" id="2af9c845" />
  <pointer-type-def type-id="2768d3bf" size-in-bits="64" id="10dbb2e6" />
  <pointer-type-def type-id="d0646215" size-in-bits="64" id="b9d83bb0" />
  <pointer-type-def type-id="0d951634" size-in-bits="64" id="64807697" />
  <pointer-type-def type-id="8a9273b1" size-in-bits="64" id="d2d811ba" />
  <pointer-type-def type-id="4f80bcbf" size-in-bits="64" id="17cd1f9c" />
  <pointer-type-def type-id="67b4ebd9" size-in-bits="64" id="f691434a" />
  <pointer-type-def type-id="c5a98809" size-in-bits="64" id="a511ac3c" />
  <pointer-type-def type-id="4502085b" size-in-bits="64" id="f7204314" />
  <pointer-type-def type-id="38a0a8dc" size-in-bits="64" id="96a5b2a1" />
  <pointer-type-def type-id="deae203a" size-in-bits="64" id="49c35715" />
  <pointer-type-def type-id="b9660d4a" size-in-bits="64" id="7fe6350b" />
  <pointer-type-def type-id="eb15e87c" size-in-bits="64" id="fb90558f" />
  <pointer-type-def type-id="3a7122d9" size-in-bits="64" id="d74bc1c0" />
  <pointer-type-def type-id="d7d8e90d" size-in-bits="64" id="6bcb9516" />
  <pointer-type-def type-id="ea750b29" size-in-bits="64" id="715ff3e2" />
  <pointer-type-def type-id="f3cf8be7" size-in-bits="64" id="0b434474" />
  <pointer-type-def type-id="1070c4ce" size-in-bits="64" id="c02a665b" />
  <pointer-type-def type-id="50ce2cb0" size-in-bits="64" id="8ded7639" />
  <pointer-type-def type-id="14b7c269" size-in-bits="64" id="61923e9a" />
  <pointer-type-def type-id="e8bf7edb" size-in-bits="64" id="ed61a400" />
  <pointer-type-def type-id="9fbfb8d6" size-in-bits="64" id="7059967b" />
  <pointer-type-def type-id="960903f1" size-in-bits="64" id="a7dbf13a" />
  <pointer-type-def type-id="3d01ecfa" size-in-bits="64" id="ad24787d" />
  <pointer-type-def type-id="70eb172f" size-in-bits="64" id="21a00276" />
  <pointer-type-def type-id="6bd58b3b" size-in-bits="64" id="0c6419a0" />
  <pointer-type-def type-id="72900a6a" size-in-bits="64" id="dc30e8b3" />
  <pointer-type-def type-id="780b83aa" size-in-bits="64" id="d3a73f35" />
  <pointer-type-def type-id="45ae5b12" size-in-bits="64" id="ea14f0a1" />
  <pointer-type-def type-id="16d59681" size-in-bits="64" id="0dbc1834" />
  <pointer-type-def type-id="91cf410c" size-in-bits="64" id="0afde79b" />
  <pointer-type-def type-id="826a0298" size-in-bits="64" id="31665ed5" />
  <pointer-type-def type-id="c67a20a8" size-in-bits="64" id="d11cb1f7" />
  <pointer-type-def type-id="35d9d9ac" size-in-bits="64" id="fb15ef13" />
  <pointer-type-def type-id="c0b5f035" size-in-bits="64" id="69238fa2" />
  <pointer-type-def type-id="091941ab" size-in-bits="64" id="f3cc56a2" />
  <pointer-type-def type-id="6de5fe83" size-in-bits="64" id="a5cd9382" />
  <pointer-type-def type-id="73b21207" size-in-bits="64" id="8c513a98" />
  <pointer-type-def type-id="ba71348f" size-in-bits="64" id="e720db4c" />
  <pointer-type-def type-id="c817d250" size-in-bits="64" id="de86e3f1" />
  <pointer-type-def type-id="67bfebc2" size-in-bits="64" id="8a8b83f5" />
  <pointer-type-def type-id="7d53e474" size-in-bits="64" id="f74ad3b3" />
  <pointer-type-def type-id="de6dac84" size-in-bits="64" id="cf5d8d81" />
  <pointer-type-def type-id="b21c893e" size-in-bits="64" id="89b4cc17" />
  <pointer-type-def type-id="4e997971" size-in-bits="64" id="94a72b8e" />
  <pointer-type-def type-id="b694375b" size-in-bits="64" id="dc5db158" />
  <pointer-type-def type-id="1069d019" size-in-bits="64" id="2a55d264" />
  <pointer-type-def type-id="193b481e" size-in-bits="64" id="3d14690b" />
  <pointer-type-def type-id="94a723d2" size-in-bits="64" id="133d0355" />
  <pointer-type-def type-id="d5390315" size-in-bits="64" id="e352b9ca" />
  <pointer-type-def type-id="8f1b892c" size-in-bits="64" id="9ba90757" />
  <pointer-type-def type-id="b2d2695e" size-in-bits="64" id="1c46968b" />
  <pointer-type-def type-id="da64328a" size-in-bits="64" id="21b2c7d9" />
  <pointer-type-def type-id="97add7dd" size-in-bits="64" id="1991de6e" />
  <pointer-type-def type-id="61c59842" size-in-bits="64" id="fbbdd8a7" />
  <pointer-type-def type-id="1a0b73c6" size-in-bits="64" id="eec22935" />
  <pointer-type-def type-id="f36f7959" size-in-bits="64" id="4270ac98" />
  <pointer-type-def type-id="a0c8cb3e" size-in-bits="64" id="6bafce89" />
  <pointer-type-def type-id="fd728d75" size-in-bits="64" id="d8c2af6e" />
  <pointer-type-def type-id="455e5986" size-in-bits="64" id="947f67f1" />
  <pointer-type-def type-id="3c33322a" size-in-bits="64" id="5968e4af" />
  <pointer-type-def type-id="a53972bf" size-in-bits="64" id="4214778a" />
  <pointer-type-def type-id="94136130" size-in-bits="64" id="23b89b09" />
  <pointer-type-def type-id="457172e4" size-in-bits="64" id="685ab3e7" />
  <pointer-type-def type-id="0df0230e" size-in-bits="64" id="497b94f7" />
  <pointer-type-def type-id="ca3baf28" size-in-bits="64" id="3669ff43" />
  <pointer-type-def type-id="60a31d6d" size-in-bits="64" id="4d342416" />
  <pointer-type-def type-id="48a517d1" size-in-bits="64" id="dfe2a556" />
  <pointer-type-def type-id="eb2e325d" size-in-bits="64" id="14f898be" />
  <pointer-type-def type-id="f09b5ef3" size-in-bits="64" id="7096ad3c" />
  <pointer-type-def type-id="b5b4fb92" size-in-bits="64" id="b8a54d2f" />
  <pointer-type-def type-id="be7550cf" size-in-bits="64" id="bfb5f036" />
  <pointer-type-def type-id="bfccf6ae" size-in-bits="64" id="65e7577b" />
  <pointer-type-def type-id="d193bf8d" size-in-bits="64" id="cd9740b4" />
  <pointer-type-def type-id="59038b62" size-in-bits="64" id="205b55c3" />
  <pointer-type-def type-id="7f8c8f56" size-in-bits="64" id="7c3508d1" />
  <pointer-type-def type-id="7ab9687c" size-in-bits="64" id="398c8b0b" />
  <pointer-type-def type-id="eb42b89c" size-in-bits="64" id="4aaa2a29" />
  <pointer-type-def type-id="2b651624" size-in-bits="64" id="00fccf83" />
  <pointer-type-def type-id="a5436b7c" size-in-bits="64" id="a776ef69" />
  <pointer-type-def type-id="dae02a7e" size-in-bits="64" id="e032091d" />
  <pointer-type-def type-id="2c73e552" size-in-bits="64" id="a9e2a46f" />
  <pointer-type-def type-id="329bc8ac" size-in-bits="64" id="a64cfd9d" />
  <pointer-type-def type-id="2b241b92" size-in-bits="64" id="cf10f459" />
  <pointer-type-def type-id="a0e351d3" size-in-bits="64" id="6211a888" />
  <pointer-type-def type-id="c5907f49" size-in-bits="64" id="ed328e74" />
  <pointer-type-def type-id="7822a11a" size-in-bits="64" id="a4a84f1f" />
  <pointer-type-def type-id="5227782e" size-in-bits="64" id="1c48049d" />
  <pointer-type-def type-id="e1d941e1" size-in-bits="64" id="5f0b85f8" />
  <pointer-type-def type-id="b2f0c5aa" size-in-bits="64" id="b12ad56b" />
  <pointer-type-def type-id="84b177a8" size-in-bits="64" id="5738685b" />
  <pointer-type-def type-id="85db5d80" size-in-bits="64" id="a575fe4d" />
  <pointer-type-def type-id="3bf416ea" size-in-bits="64" id="92b9f02f" />
  <pointer-type-def type-id="90f058d5" size-in-bits="64" id="da6775ae" />
  <pointer-type-def type-id="4e74c4b8" size-in-bits="64" id="551f358f" />
  <pointer-type-def type-id="a549f9e2" size-in-bits="64" id="f9b01ef7" />
  <pointer-type-def type-id="ddc8921b" size-in-bits="64" id="777bd6dc" />
  <pointer-type-def type-id="a4ed15fb" size-in-bits="64" id="87083802" />
  <pointer-type-def type-id="a6cb0b11" size-in-bits="64" id="c362766e" />
  <pointer-type-def type-id="204e9ac5" size-in-bits="64" id="bab119fa" />
  <pointer-type-def type-id="e1dbdab8" size-in-bits="64" id="284b7bbb" />
  <pointer-type-def type-id="1a13cbc0" size-in-bits="64" id="aa5e7d89" />
  <pointer-type-def type-id="bd5ee007" size-in-bits="64" id="83920d1e" />
  <pointer-type-def type-id="e1a1bc3e" size-in-bits="64" id="cb8ee3ff" />
  <pointer-type-def type-id="7663069e" size-in-bits="64" id="effcf77d" />
  <pointer-type-def type-id="978ab351" size-in-bits="64" id="81d18f9e" />
  <pointer-type-def type-id="fd2d9f55" size-in-bits="64" id="a4f8ec16" />
  <pointer-type-def type-id="3aef4119" size-in-bits="64" id="f0ce2d00" />
  <pointer-type-def type-id="551c2443" size-in-bits="64" id="1f0fc058" />
  <pointer-type-def type-id="14fb17cb" size-in-bits="64" id="e423488e" />
  <pointer-type-def type-id="3e2da518" size-in-bits="64" id="e3464a57" />
  <pointer-type-def type-id="1cfbedda" size-in-bits="64" id="eb874f8f" />
  <pointer-type-def type-id="60c3bbd9" size-in-bits="64" id="f461bf18" />
  <pointer-type-def type-id="1b80c3e5" size-in-bits="64" id="8c7b224e" />
  <pointer-type-def type-id="b12973e8" size-in-bits="64" id="a3d4fc47" />
  <pointer-type-def type-id="0b55d230" size-in-bits="64" id="17d4d075" />
  <pointer-type-def type-id="d9e3cb64" size-in-bits="64" id="4fd37827" />
  <pointer-type-def type-id="0d94df87" size-in-bits="64" id="d00cd80c" />
  <pointer-type-def type-id="7e7afcb2" size-in-bits="64" id="ff786de7" />
  <pointer-type-def type-id="6d071156" size-in-bits="64" id="ca867a75" />
  <function-decl name="hst_relu" mangled-name="hst_relu" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_relu">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_relu_" mangled-name="hst_relu_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_relu_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_relu_out" mangled-name="hst_relu_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_relu_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sigmoid" mangled-name="hst_sigmoid" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sigmoid">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_sigmoid_" mangled-name="hst_sigmoid_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sigmoid_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sigmoid_out" mangled-name="hst_sigmoid_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sigmoid_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_sigmoid" mangled-name="hst_foreach_sigmoid" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_sigmoid">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_sigmoid_" mangled-name="hst_foreach_sigmoid_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_sigmoid_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_tanh" mangled-name="hst_tanh" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tanh">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_tanh_" mangled-name="hst_tanh_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tanh_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_tanh_out" mangled-name="hst_tanh_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tanh_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_tanh" mangled-name="hst_foreach_tanh" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_tanh">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_tanh_" mangled-name="hst_foreach_tanh_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_tanh_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_leaky_relu" mangled-name="hst_leaky_relu" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_leaky_relu">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="a0eb0f08" name="negative_slope" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_leaky_relu_" mangled-name="hst_leaky_relu_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_leaky_relu_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="a0eb0f08" name="negative_slope" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_leaky_relu_out" mangled-name="hst_leaky_relu_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_leaky_relu_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="a0eb0f08" name="negative_slope" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_elu" mangled-name="hst_elu" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_elu">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="a0eb0f08" name="alpha" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_elu_" mangled-name="hst_elu_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_elu_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="a0eb0f08" name="alpha" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_elu_out" mangled-name="hst_elu_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_elu_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="a0eb0f08" name="alpha" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_gelu_options_init" mangled-name="hst_gelu_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_gelu_options_init">
   <parameter type-id="89b4cc17" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_gelu" mangled-name="hst_gelu" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_gelu">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_gelu_with" mangled-name="hst_gelu_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_gelu_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="f7c878ec" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_gelu_" mangled-name="hst_gelu_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_gelu_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_gelu_with_" mangled-name="hst_gelu_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_gelu_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="f7c878ec" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_gelu_out" mangled-name="hst_gelu_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_gelu_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_gelu_with_out" mangled-name="hst_gelu_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_gelu_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="f7c878ec" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_silu" mangled-name="hst_silu" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_silu">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_silu_" mangled-name="hst_silu_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_silu_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_silu_out" mangled-name="hst_silu_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_silu_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_softplus_options_init" mangled-name="hst_softplus_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_softplus_options_init">
   <parameter type-id="c362766e" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_softplus" mangled-name="hst_softplus" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_softplus">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_softplus_with" mangled-name="hst_softplus_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_softplus_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="21143751" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_softplus_out" mangled-name="hst_softplus_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_softplus_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_softplus_with_out" mangled-name="hst_softplus_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_softplus_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="21143751" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_logsigmoid" mangled-name="hst_logsigmoid" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_logsigmoid">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_logsigmoid_out" mangled-name="hst_logsigmoid_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_logsigmoid_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_hardtanh_options_init" mangled-name="hst_hardtanh_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_hardtanh_options_init">
   <parameter type-id="94a72b8e" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_hardtanh" mangled-name="hst_hardtanh" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_hardtanh">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_hardtanh_with" mangled-name="hst_hardtanh_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_hardtanh_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="05eedf51" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_hardtanh_" mangled-name="hst_hardtanh_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_hardtanh_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_hardtanh_with_" mangled-name="hst_hardtanh_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_hardtanh_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="05eedf51" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_hardtanh_out" mangled-name="hst_hardtanh_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_hardtanh_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_hardtanh_with_out" mangled-name="hst_hardtanh_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_hardtanh_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="05eedf51" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_relu6" mangled-name="hst_relu6" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_relu6">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_relu6_" mangled-name="hst_relu6_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_relu6_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_relu6_out" mangled-name="hst_relu6_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_relu6_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_add_options_init" mangled-name="hst_add_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_add_options_init">
   <parameter type-id="9e423d49" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_add" mangled-name="hst_add" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_add">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_add_with" mangled-name="hst_add_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_add_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="48b14a34" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_add_" mangled-name="hst_add_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_add_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_add_with_" mangled-name="hst_add_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_add_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="48b14a34" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_add_out" mangled-name="hst_add_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_add_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_add_with_out" mangled-name="hst_add_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_add_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="48b14a34" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_add_options_init" mangled-name="hst_foreach_add_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_add_options_init">
   <parameter type-id="a5cd9382" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_foreach_add" mangled-name="hst_foreach_add" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_add">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="other" />
   <parameter type-id="9da381c4" name="other_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_add_with" mangled-name="hst_foreach_add_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_add_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="other" />
   <parameter type-id="9da381c4" name="other_count" />
   <parameter type-id="fd8a983b" name="options" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_add_" mangled-name="hst_foreach_add_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_add_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="other" />
   <parameter type-id="9da381c4" name="other_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_add_with_" mangled-name="hst_foreach_add_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_add_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="other" />
   <parameter type-id="9da381c4" name="other_count" />
   <parameter type-id="fd8a983b" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_add_tensor_options_init" mangled-name="hst_foreach_add_tensor_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_add_tensor_options_init">
   <parameter type-id="8c513a98" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_foreach_add_tensor" mangled-name="hst_foreach_add_tensor" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_add_tensor">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_add_tensor_with" mangled-name="hst_foreach_add_tensor_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_add_tensor_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="1e8853e7" name="options" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_add_tensor_" mangled-name="hst_foreach_add_tensor_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_add_tensor_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_add_tensor_with_" mangled-name="hst_foreach_add_tensor_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_add_tensor_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="1e8853e7" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_add_scalar_options_init" mangled-name="hst_add_scalar_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_add_scalar_options_init">
   <parameter type-id="82f7241a" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_add_scalar" mangled-name="hst_add_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_add_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_add_scalar_with" mangled-name="hst_add_scalar_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_add_scalar_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="e6b50c89" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_add_scalar_" mangled-name="hst_add_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_add_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_add_scalar_with_" mangled-name="hst_add_scalar_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_add_scalar_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="e6b50c89" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_add_scalar_out" mangled-name="hst_add_scalar_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_add_scalar_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_add_scalar_with_out" mangled-name="hst_add_scalar_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_add_scalar_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="e6b50c89" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_add_scalar" mangled-name="hst_foreach_add_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_add_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="4df28a60" name="scalar" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_add_scalar_" mangled-name="hst_foreach_add_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_add_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="4df28a60" name="scalar" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_add_scalar_list" mangled-name="hst_foreach_add_scalar_list" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_add_scalar_list">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="536c180e" name="scalars" />
   <parameter type-id="9da381c4" name="scalars_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_add_scalar_list_" mangled-name="hst_foreach_add_scalar_list_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_add_scalar_list_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="536c180e" name="scalars" />
   <parameter type-id="9da381c4" name="scalars_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sub_options_init" mangled-name="hst_sub_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sub_options_init">
   <parameter type-id="83920d1e" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_sub" mangled-name="hst_sub" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sub">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_sub_with" mangled-name="hst_sub_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sub_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="fca171c7" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_sub_" mangled-name="hst_sub_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sub_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sub_with_" mangled-name="hst_sub_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sub_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="fca171c7" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sub_out" mangled-name="hst_sub_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sub_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sub_with_out" mangled-name="hst_sub_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sub_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="fca171c7" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_sub_options_init" mangled-name="hst_foreach_sub_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_sub_options_init">
   <parameter type-id="8a8b83f5" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_foreach_sub" mangled-name="hst_foreach_sub" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_sub">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="other" />
   <parameter type-id="9da381c4" name="other_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_sub_with" mangled-name="hst_foreach_sub_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_sub_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="other" />
   <parameter type-id="9da381c4" name="other_count" />
   <parameter type-id="c50cfea8" name="options" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_sub_" mangled-name="hst_foreach_sub_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_sub_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="other" />
   <parameter type-id="9da381c4" name="other_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_sub_with_" mangled-name="hst_foreach_sub_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_sub_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="other" />
   <parameter type-id="9da381c4" name="other_count" />
   <parameter type-id="c50cfea8" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sub_scalar_options_init" mangled-name="hst_sub_scalar_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sub_scalar_options_init">
   <parameter type-id="cb8ee3ff" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_sub_scalar" mangled-name="hst_sub_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sub_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_sub_scalar_with" mangled-name="hst_sub_scalar_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sub_scalar_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="aac3a52c" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_sub_scalar_" mangled-name="hst_sub_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sub_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sub_scalar_with_" mangled-name="hst_sub_scalar_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sub_scalar_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="aac3a52c" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sub_scalar_out" mangled-name="hst_sub_scalar_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sub_scalar_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sub_scalar_with_out" mangled-name="hst_sub_scalar_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sub_scalar_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="aac3a52c" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_sub_scalar" mangled-name="hst_foreach_sub_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_sub_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="4df28a60" name="scalar" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_sub_scalar_" mangled-name="hst_foreach_sub_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_sub_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="4df28a60" name="scalar" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_sub_scalar_list" mangled-name="hst_foreach_sub_scalar_list" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_sub_scalar_list">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="536c180e" name="scalars" />
   <parameter type-id="9da381c4" name="scalars_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_sub_scalar_list_" mangled-name="hst_foreach_sub_scalar_list_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_sub_scalar_list_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="536c180e" name="scalars" />
   <parameter type-id="9da381c4" name="scalars_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_rsub_options_init" mangled-name="hst_rsub_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_rsub_options_init">
   <parameter type-id="da6775ae" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_rsub" mangled-name="hst_rsub" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_rsub">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_rsub_with" mangled-name="hst_rsub_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_rsub_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="6bf85b9d" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_rsub_scalar_options_init" mangled-name="hst_rsub_scalar_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_rsub_scalar_options_init">
   <parameter type-id="551f358f" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_rsub_scalar" mangled-name="hst_rsub_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_rsub_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_rsub_scalar_with" mangled-name="hst_rsub_scalar_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_rsub_scalar_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="a4ac0e06" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_mul" mangled-name="hst_mul" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_mul">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_mul_" mangled-name="hst_mul_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_mul_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_mul_out" mangled-name="hst_mul_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_mul_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_mul" mangled-name="hst_foreach_mul" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_mul">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="other" />
   <parameter type-id="9da381c4" name="other_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_mul_" mangled-name="hst_foreach_mul_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_mul_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="other" />
   <parameter type-id="9da381c4" name="other_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_mul_tensor" mangled-name="hst_foreach_mul_tensor" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_mul_tensor">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_mul_tensor_" mangled-name="hst_foreach_mul_tensor_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_mul_tensor_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_mul_scalar" mangled-name="hst_mul_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_mul_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_mul_scalar_" mangled-name="hst_mul_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_mul_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_mul_scalar_out" mangled-name="hst_mul_scalar_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_mul_scalar_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_mul_scalar" mangled-name="hst_foreach_mul_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_mul_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="4df28a60" name="scalar" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_mul_scalar_" mangled-name="hst_foreach_mul_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_mul_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="4df28a60" name="scalar" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_mul_scalar_list" mangled-name="hst_foreach_mul_scalar_list" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_mul_scalar_list">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="536c180e" name="scalars" />
   <parameter type-id="9da381c4" name="scalars_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_mul_scalar_list_" mangled-name="hst_foreach_mul_scalar_list_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_mul_scalar_list_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="536c180e" name="scalars" />
   <parameter type-id="9da381c4" name="scalars_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_div" mangled-name="hst_div" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_div">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_div_" mangled-name="hst_div_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_div_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_div_out" mangled-name="hst_div_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_div_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_div" mangled-name="hst_foreach_div" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_div">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="other" />
   <parameter type-id="9da381c4" name="other_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_div_" mangled-name="hst_foreach_div_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_div_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="other" />
   <parameter type-id="9da381c4" name="other_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_div_tensor" mangled-name="hst_foreach_div_tensor" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_div_tensor">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_div_tensor_" mangled-name="hst_foreach_div_tensor_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_div_tensor_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_div_scalar" mangled-name="hst_div_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_div_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_div_scalar_" mangled-name="hst_div_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_div_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_div_scalar_out" mangled-name="hst_div_scalar_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_div_scalar_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_div_scalar" mangled-name="hst_foreach_div_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_div_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="4df28a60" name="scalar" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_div_scalar_" mangled-name="hst_foreach_div_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_div_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="4df28a60" name="scalar" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_div_scalar_list" mangled-name="hst_foreach_div_scalar_list" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_div_scalar_list">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="536c180e" name="scalars" />
   <parameter type-id="9da381c4" name="scalars_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_div_scalar_list_" mangled-name="hst_foreach_div_scalar_list_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_div_scalar_list_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="536c180e" name="scalars" />
   <parameter type-id="9da381c4" name="scalars_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_div_rounded" mangled-name="hst_div_rounded" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_div_rounded">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="80f4b756" name="rounding_mode" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_div_rounded_" mangled-name="hst_div_rounded_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_div_rounded_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="80f4b756" name="rounding_mode" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_div_rounded_out" mangled-name="hst_div_rounded_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_div_rounded_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="80f4b756" name="rounding_mode" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_div_rounded_scalar" mangled-name="hst_div_rounded_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_div_rounded_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="80f4b756" name="rounding_mode" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_div_rounded_scalar_" mangled-name="hst_div_rounded_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_div_rounded_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="80f4b756" name="rounding_mode" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_div_rounded_scalar_out" mangled-name="hst_div_rounded_scalar_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_div_rounded_scalar_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="80f4b756" name="rounding_mode" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_floor_divide" mangled-name="hst_floor_divide" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_floor_divide">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_floor_divide_" mangled-name="hst_floor_divide_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_floor_divide_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_floor_divide_out" mangled-name="hst_floor_divide_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_floor_divide_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_floor_divide_scalar" mangled-name="hst_floor_divide_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_floor_divide_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_floor_divide_scalar_" mangled-name="hst_floor_divide_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_floor_divide_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_floor_divide_scalar_out" mangled-name="hst_floor_divide_scalar_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_floor_divide_scalar_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_remainder" mangled-name="hst_remainder" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_remainder">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_remainder_" mangled-name="hst_remainder_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_remainder_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_remainder_out" mangled-name="hst_remainder_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_remainder_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_remainder_scalar" mangled-name="hst_remainder_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_remainder_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_remainder_scalar_" mangled-name="hst_remainder_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_remainder_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_remainder_scalar_out" mangled-name="hst_remainder_scalar_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_remainder_scalar_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_scalar_remainder" mangled-name="hst_scalar_remainder" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scalar_remainder">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="4df28a60" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_pow" mangled-name="hst_pow" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_pow">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="exponent" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_pow_" mangled-name="hst_pow_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_pow_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="exponent" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_pow_out" mangled-name="hst_pow_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_pow_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="exponent" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_pow" mangled-name="hst_foreach_pow" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_pow">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="exponent" />
   <parameter type-id="9da381c4" name="exponent_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_pow_" mangled-name="hst_foreach_pow_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_pow_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="exponent" />
   <parameter type-id="9da381c4" name="exponent_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_pow_scalar" mangled-name="hst_pow_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_pow_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="exponent" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_pow_scalar_" mangled-name="hst_pow_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_pow_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="exponent" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_pow_scalar_out" mangled-name="hst_pow_scalar_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_pow_scalar_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="exponent" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_pow_scalar" mangled-name="hst_foreach_pow_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_pow_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="4df28a60" name="exponent" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_pow_scalar_" mangled-name="hst_foreach_pow_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_pow_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="4df28a60" name="exponent" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_pow_scalar_list" mangled-name="hst_foreach_pow_scalar_list" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_pow_scalar_list">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="536c180e" name="exponent" />
   <parameter type-id="9da381c4" name="exponent_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_pow_scalar_list_" mangled-name="hst_foreach_pow_scalar_list_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_pow_scalar_list_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="536c180e" name="exponent" />
   <parameter type-id="9da381c4" name="exponent_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_scalar_pow" mangled-name="hst_scalar_pow" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scalar_pow">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="4df28a60" name="self" />
   <parameter type-id="b406573a" name="exponent" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_scalar_pow_out" mangled-name="hst_scalar_pow_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scalar_pow_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="4df28a60" name="self" />
   <parameter type-id="b406573a" name="exponent" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_pow_scalar_and_tensor" mangled-name="hst_foreach_pow_scalar_and_tensor" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_pow_scalar_and_tensor">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="4df28a60" name="self" />
   <parameter type-id="996c13fd" name="exponent" />
   <parameter type-id="9da381c4" name="exponent_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_atan2" mangled-name="hst_atan2" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_atan2">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_atan2_" mangled-name="hst_atan2_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_atan2_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_atan2_out" mangled-name="hst_atan2_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_atan2_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_lerp" mangled-name="hst_lerp" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_lerp">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="end" />
   <parameter type-id="b406573a" name="weight" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_lerp_" mangled-name="hst_lerp_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_lerp_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="end" />
   <parameter type-id="b406573a" name="weight" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_lerp_out" mangled-name="hst_lerp_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_lerp_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="end" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_lerp" mangled-name="hst_foreach_lerp" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_lerp">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="tensors1" />
   <parameter type-id="9da381c4" name="tensors1_count" />
   <parameter type-id="996c13fd" name="weights" />
   <parameter type-id="9da381c4" name="weights_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_lerp_" mangled-name="hst_foreach_lerp_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_lerp_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="tensors1" />
   <parameter type-id="9da381c4" name="tensors1_count" />
   <parameter type-id="996c13fd" name="weights" />
   <parameter type-id="9da381c4" name="weights_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_lerp_scalar" mangled-name="hst_lerp_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_lerp_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="end" />
   <parameter type-id="4df28a60" name="weight" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_lerp_scalar_" mangled-name="hst_lerp_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_lerp_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="end" />
   <parameter type-id="4df28a60" name="weight" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_lerp_scalar_out" mangled-name="hst_lerp_scalar_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_lerp_scalar_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="end" />
   <parameter type-id="4df28a60" name="weight" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_lerp_scalar" mangled-name="hst_foreach_lerp_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_lerp_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="tensors1" />
   <parameter type-id="9da381c4" name="tensors1_count" />
   <parameter type-id="4df28a60" name="weight" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_lerp_scalar_" mangled-name="hst_foreach_lerp_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_lerp_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="tensors1" />
   <parameter type-id="9da381c4" name="tensors1_count" />
   <parameter type-id="4df28a60" name="weight" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_lerp_scalar_list" mangled-name="hst_foreach_lerp_scalar_list" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_lerp_scalar_list">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="tensors1" />
   <parameter type-id="9da381c4" name="tensors1_count" />
   <parameter type-id="536c180e" name="weight" />
   <parameter type-id="9da381c4" name="weight_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_lerp_scalar_list_" mangled-name="hst_foreach_lerp_scalar_list_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_lerp_scalar_list_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="tensors1" />
   <parameter type-id="9da381c4" name="tensors1_count" />
   <parameter type-id="536c180e" name="weight" />
   <parameter type-id="9da381c4" name="weight_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_addcmul_options_init" mangled-name="hst_addcmul_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addcmul_options_init">
   <parameter type-id="73a17dba" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_addcmul" mangled-name="hst_addcmul" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addcmul">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="tensor1" />
   <parameter type-id="b406573a" name="tensor2" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_addcmul_with" mangled-name="hst_addcmul_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addcmul_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="tensor1" />
   <parameter type-id="b406573a" name="tensor2" />
   <parameter type-id="4d35ad83" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_addcmul_" mangled-name="hst_addcmul_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addcmul_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="tensor1" />
   <parameter type-id="b406573a" name="tensor2" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_addcmul_with_" mangled-name="hst_addcmul_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addcmul_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="tensor1" />
   <parameter type-id="b406573a" name="tensor2" />
   <parameter type-id="4d35ad83" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_addcmul_out" mangled-name="hst_addcmul_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addcmul_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="tensor1" />
   <parameter type-id="b406573a" name="tensor2" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_addcmul_with_out" mangled-name="hst_addcmul_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addcmul_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="tensor1" />
   <parameter type-id="b406573a" name="tensor2" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="4d35ad83" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_addcmul_scalar" mangled-name="hst_foreach_addcmul_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_addcmul_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="tensor1" />
   <parameter type-id="9da381c4" name="tensor1_count" />
   <parameter type-id="996c13fd" name="tensor2" />
   <parameter type-id="9da381c4" name="tensor2_count" />
   <parameter type-id="4df28a60" name="value" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_addcmul_scalar_" mangled-name="hst_foreach_addcmul_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_addcmul_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="tensor1" />
   <parameter type-id="9da381c4" name="tensor1_count" />
   <parameter type-id="996c13fd" name="tensor2" />
   <parameter type-id="9da381c4" name="tensor2_count" />
   <parameter type-id="4df28a60" name="value" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_addcmul_scalar_list" mangled-name="hst_foreach_addcmul_scalar_list" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_addcmul_scalar_list">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="tensor1" />
   <parameter type-id="9da381c4" name="tensor1_count" />
   <parameter type-id="996c13fd" name="tensor2" />
   <parameter type-id="9da381c4" name="tensor2_count" />
   <parameter type-id="536c180e" name="scalars" />
   <parameter type-id="9da381c4" name="scalars_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_addcmul_scalar_list_" mangled-name="hst_foreach_addcmul_scalar_list_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_addcmul_scalar_list_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="tensor1" />
   <parameter type-id="9da381c4" name="tensor1_count" />
   <parameter type-id="996c13fd" name="tensor2" />
   <parameter type-id="9da381c4" name="tensor2_count" />
   <parameter type-id="536c180e" name="scalars" />
   <parameter type-id="9da381c4" name="scalars_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_addcmul_tensor" mangled-name="hst_foreach_addcmul_tensor" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_addcmul_tensor">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="tensor1" />
   <parameter type-id="9da381c4" name="tensor1_count" />
   <parameter type-id="996c13fd" name="tensor2" />
   <parameter type-id="9da381c4" name="tensor2_count" />
   <parameter type-id="b406573a" name="scalars" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_addcmul_tensor_" mangled-name="hst_foreach_addcmul_tensor_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_addcmul_tensor_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="tensor1" />
   <parameter type-id="9da381c4" name="tensor1_count" />
   <parameter type-id="996c13fd" name="tensor2" />
   <parameter type-id="9da381c4" name="tensor2_count" />
   <parameter type-id="b406573a" name="scalars" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_addcdiv_options_init" mangled-name="hst_addcdiv_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addcdiv_options_init">
   <parameter type-id="0cb2534d" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_addcdiv" mangled-name="hst_addcdiv" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addcdiv">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="tensor1" />
   <parameter type-id="b406573a" name="tensor2" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_addcdiv_with" mangled-name="hst_addcdiv_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addcdiv_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="tensor1" />
   <parameter type-id="b406573a" name="tensor2" />
   <parameter type-id="c3a677ec" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_addcdiv_" mangled-name="hst_addcdiv_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addcdiv_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="tensor1" />
   <parameter type-id="b406573a" name="tensor2" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_addcdiv_with_" mangled-name="hst_addcdiv_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addcdiv_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="tensor1" />
   <parameter type-id="b406573a" name="tensor2" />
   <parameter type-id="c3a677ec" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_addcdiv_out" mangled-name="hst_addcdiv_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addcdiv_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="tensor1" />
   <parameter type-id="b406573a" name="tensor2" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_addcdiv_with_out" mangled-name="hst_addcdiv_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addcdiv_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="tensor1" />
   <parameter type-id="b406573a" name="tensor2" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="c3a677ec" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_addcdiv_scalar" mangled-name="hst_foreach_addcdiv_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_addcdiv_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="tensor1" />
   <parameter type-id="9da381c4" name="tensor1_count" />
   <parameter type-id="996c13fd" name="tensor2" />
   <parameter type-id="9da381c4" name="tensor2_count" />
   <parameter type-id="4df28a60" name="value" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_addcdiv_scalar_" mangled-name="hst_foreach_addcdiv_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_addcdiv_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="tensor1" />
   <parameter type-id="9da381c4" name="tensor1_count" />
   <parameter type-id="996c13fd" name="tensor2" />
   <parameter type-id="9da381c4" name="tensor2_count" />
   <parameter type-id="4df28a60" name="value" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_addcdiv_scalar_list" mangled-name="hst_foreach_addcdiv_scalar_list" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_addcdiv_scalar_list">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="tensor1" />
   <parameter type-id="9da381c4" name="tensor1_count" />
   <parameter type-id="996c13fd" name="tensor2" />
   <parameter type-id="9da381c4" name="tensor2_count" />
   <parameter type-id="536c180e" name="scalars" />
   <parameter type-id="9da381c4" name="scalars_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_addcdiv_scalar_list_" mangled-name="hst_foreach_addcdiv_scalar_list_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_addcdiv_scalar_list_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="tensor1" />
   <parameter type-id="9da381c4" name="tensor1_count" />
   <parameter type-id="996c13fd" name="tensor2" />
   <parameter type-id="9da381c4" name="tensor2_count" />
   <parameter type-id="536c180e" name="scalars" />
   <parameter type-id="9da381c4" name="scalars_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_addcdiv_tensor" mangled-name="hst_foreach_addcdiv_tensor" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_addcdiv_tensor">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="tensor1" />
   <parameter type-id="9da381c4" name="tensor1_count" />
   <parameter type-id="996c13fd" name="tensor2" />
   <parameter type-id="9da381c4" name="tensor2_count" />
   <parameter type-id="b406573a" name="scalars" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_addcdiv_tensor_" mangled-name="hst_foreach_addcdiv_tensor_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_addcdiv_tensor_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="tensor1" />
   <parameter type-id="9da381c4" name="tensor1_count" />
   <parameter type-id="996c13fd" name="tensor2" />
   <parameter type-id="9da381c4" name="tensor2_count" />
   <parameter type-id="b406573a" name="scalars" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_scaled_dot_product_attention_options_init" mangled-name="hst_scaled_dot_product_attention_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scaled_dot_product_attention_options_init">
   <parameter type-id="f9b01ef7" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_scaled_dot_product_attention" mangled-name="hst_scaled_dot_product_attention" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scaled_dot_product_attention">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="query" />
   <parameter type-id="b406573a" name="key" />
   <parameter type-id="b406573a" name="value" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_scaled_dot_product_attention_with" mangled-name="hst_scaled_dot_product_attention_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scaled_dot_product_attention_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="query" />
   <parameter type-id="b406573a" name="key" />
   <parameter type-id="b406573a" name="value" />
   <parameter type-id="c397d768" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_rotary_embedding_options_init" mangled-name="hst_rotary_embedding_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_rotary_embedding_options_init">
   <parameter type-id="92b9f02f" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_rotary_embedding" mangled-name="hst_rotary_embedding" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_rotary_embedding">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_rotary_embedding_with" mangled-name="hst_rotary_embedding_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_rotary_embedding_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="c0da1eb0" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_get_total_norm" mangled-name="hst_get_total_norm" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_get_total_norm">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="tensors" />
   <parameter type-id="9da381c4" name="tensors_count" />
   <parameter type-id="a0eb0f08" name="norm_type" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_clip_tensors_with_norm_" mangled-name="hst_clip_tensors_with_norm_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clip_tensors_with_norm_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="tensors" />
   <parameter type-id="9da381c4" name="tensors_count" />
   <parameter type-id="a0eb0f08" name="max_norm" />
   <parameter type-id="b406573a" name="total_norm" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_clip_tensors_by_value_" mangled-name="hst_clip_tensors_by_value_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clip_tensors_by_value_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="tensors" />
   <parameter type-id="9da381c4" name="tensors_count" />
   <parameter type-id="a0eb0f08" name="clip_value" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_eq" mangled-name="hst_eq" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_eq">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_eq_" mangled-name="hst_eq_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_eq_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_eq_out" mangled-name="hst_eq_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_eq_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_eq_scalar" mangled-name="hst_eq_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_eq_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_eq_scalar_" mangled-name="hst_eq_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_eq_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_eq_scalar_out" mangled-name="hst_eq_scalar_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_eq_scalar_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_ne" mangled-name="hst_ne" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ne">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_ne_" mangled-name="hst_ne_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ne_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_ne_out" mangled-name="hst_ne_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ne_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_ne_scalar" mangled-name="hst_ne_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ne_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_ne_scalar_" mangled-name="hst_ne_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ne_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_ne_scalar_out" mangled-name="hst_ne_scalar_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ne_scalar_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_lt" mangled-name="hst_lt" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_lt">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_lt_" mangled-name="hst_lt_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_lt_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_lt_out" mangled-name="hst_lt_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_lt_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_lt_scalar" mangled-name="hst_lt_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_lt_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_lt_scalar_" mangled-name="hst_lt_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_lt_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_lt_scalar_out" mangled-name="hst_lt_scalar_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_lt_scalar_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_le" mangled-name="hst_le" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_le">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_le_" mangled-name="hst_le_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_le_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_le_out" mangled-name="hst_le_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_le_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_le_scalar" mangled-name="hst_le_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_le_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_le_scalar_" mangled-name="hst_le_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_le_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_le_scalar_out" mangled-name="hst_le_scalar_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_le_scalar_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_gt" mangled-name="hst_gt" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_gt">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_gt_" mangled-name="hst_gt_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_gt_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_gt_out" mangled-name="hst_gt_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_gt_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_gt_scalar" mangled-name="hst_gt_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_gt_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_gt_scalar_" mangled-name="hst_gt_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_gt_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_gt_scalar_out" mangled-name="hst_gt_scalar_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_gt_scalar_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_ge" mangled-name="hst_ge" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ge">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_ge_" mangled-name="hst_ge_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ge_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_ge_out" mangled-name="hst_ge_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ge_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_ge_scalar" mangled-name="hst_ge_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ge_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_ge_scalar_" mangled-name="hst_ge_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ge_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_ge_scalar_out" mangled-name="hst_ge_scalar_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ge_scalar_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_isnan" mangled-name="hst_isnan" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_isnan">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_isinf" mangled-name="hst_isinf" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_isinf">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_isfinite" mangled-name="hst_isfinite" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_isfinite">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_logical_not" mangled-name="hst_logical_not" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_logical_not">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_logical_not_" mangled-name="hst_logical_not_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_logical_not_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_logical_not_out" mangled-name="hst_logical_not_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_logical_not_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_logical_and" mangled-name="hst_logical_and" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_logical_and">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_logical_and_" mangled-name="hst_logical_and_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_logical_and_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_logical_and_out" mangled-name="hst_logical_and_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_logical_and_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_logical_or" mangled-name="hst_logical_or" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_logical_or">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_logical_or_" mangled-name="hst_logical_or_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_logical_or_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_logical_or_out" mangled-name="hst_logical_or_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_logical_or_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_logical_xor" mangled-name="hst_logical_xor" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_logical_xor">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_logical_xor_" mangled-name="hst_logical_xor_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_logical_xor_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_logical_xor_out" mangled-name="hst_logical_xor_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_logical_xor_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_bitwise_not" mangled-name="hst_bitwise_not" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_not">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_bitwise_not_" mangled-name="hst_bitwise_not_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_not_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_bitwise_not_out" mangled-name="hst_bitwise_not_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_not_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_bitwise_and" mangled-name="hst_bitwise_and" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_and">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_bitwise_and_" mangled-name="hst_bitwise_and_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_and_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_bitwise_and_out" mangled-name="hst_bitwise_and_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_and_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_bitwise_and_scalar" mangled-name="hst_bitwise_and_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_and_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_bitwise_and_scalar_" mangled-name="hst_bitwise_and_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_and_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_bitwise_and_scalar_out" mangled-name="hst_bitwise_and_scalar_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_and_scalar_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_bitwise_or" mangled-name="hst_bitwise_or" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_or">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_bitwise_or_" mangled-name="hst_bitwise_or_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_or_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_bitwise_or_out" mangled-name="hst_bitwise_or_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_or_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_bitwise_or_scalar" mangled-name="hst_bitwise_or_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_or_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_bitwise_or_scalar_" mangled-name="hst_bitwise_or_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_or_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_bitwise_or_scalar_out" mangled-name="hst_bitwise_or_scalar_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_or_scalar_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_bitwise_xor" mangled-name="hst_bitwise_xor" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_xor">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_bitwise_xor_" mangled-name="hst_bitwise_xor_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_xor_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_bitwise_xor_out" mangled-name="hst_bitwise_xor_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_xor_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_bitwise_xor_scalar" mangled-name="hst_bitwise_xor_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_xor_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_bitwise_xor_scalar_" mangled-name="hst_bitwise_xor_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_xor_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_bitwise_xor_scalar_out" mangled-name="hst_bitwise_xor_scalar_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bitwise_xor_scalar_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_conv1d_options_init" mangled-name="hst_conv1d_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_conv1d_options_init">
   <parameter type-id="c02a665b" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_conv1d" mangled-name="hst_conv1d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_conv1d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="bias" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_conv1d_with" mangled-name="hst_conv1d_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_conv1d_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="bias" />
   <parameter type-id="42cfde3c" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_conv1d_padding_options_init" mangled-name="hst_conv1d_padding_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_conv1d_padding_options_init">
   <parameter type-id="8ded7639" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_conv1d_padding" mangled-name="hst_conv1d_padding" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_conv1d_padding">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="bias" />
   <parameter type-id="80f4b756" name="padding" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_conv1d_padding_with" mangled-name="hst_conv1d_padding_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_conv1d_padding_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="bias" />
   <parameter type-id="80f4b756" name="padding" />
   <parameter type-id="4e95bbbe" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_conv2d_options_init" mangled-name="hst_conv2d_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_conv2d_options_init">
   <parameter type-id="61923e9a" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_conv2d" mangled-name="hst_conv2d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_conv2d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="bias" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_conv2d_with" mangled-name="hst_conv2d_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_conv2d_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="bias" />
   <parameter type-id="c92965c9" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_conv2d_padding_options_init" mangled-name="hst_conv2d_padding_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_conv2d_padding_options_init">
   <parameter type-id="ed61a400" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_conv2d_padding" mangled-name="hst_conv2d_padding" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_conv2d_padding">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="bias" />
   <parameter type-id="80f4b756" name="padding" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_conv2d_padding_with" mangled-name="hst_conv2d_padding_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_conv2d_padding_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="bias" />
   <parameter type-id="80f4b756" name="padding" />
   <parameter type-id="9cfc6933" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_conv_transpose1d_options_init" mangled-name="hst_conv_transpose1d_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_conv_transpose1d_options_init">
   <parameter type-id="7059967b" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_conv_transpose1d" mangled-name="hst_conv_transpose1d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_conv_transpose1d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="bias" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_conv_transpose1d_with" mangled-name="hst_conv_transpose1d_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_conv_transpose1d_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="bias" />
   <parameter type-id="782def84" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_conv_transpose2d_options_init" mangled-name="hst_conv_transpose2d_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_conv_transpose2d_options_init">
   <parameter type-id="a7dbf13a" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_conv_transpose2d" mangled-name="hst_conv_transpose2d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_conv_transpose2d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="bias" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_conv_transpose2d_with" mangled-name="hst_conv_transpose2d_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_conv_transpose2d_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="bias" />
   <parameter type-id="5a2c2d11" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_empty_options_init" mangled-name="hst_empty_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_empty_options_init">
   <parameter type-id="d11cb1f7" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_empty" mangled-name="hst_empty" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_empty">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <parameter type-id="0fb2f910" name="dtype" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_empty_with" mangled-name="hst_empty_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_empty_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <parameter type-id="0fb2f910" name="dtype" />
   <parameter type-id="e3c73436" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_zeros_options_init" mangled-name="hst_zeros_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_zeros_options_init">
   <parameter type-id="ca867a75" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_zeros" mangled-name="hst_zeros" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_zeros">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <parameter type-id="0fb2f910" name="dtype" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_zeros_with" mangled-name="hst_zeros_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_zeros_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <parameter type-id="0fb2f910" name="dtype" />
   <parameter type-id="bf68c344" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_ones_options_init" mangled-name="hst_ones_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ones_options_init">
   <parameter type-id="4aaa2a29" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_ones" mangled-name="hst_ones" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ones">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <parameter type-id="0fb2f910" name="dtype" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_ones_with" mangled-name="hst_ones_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ones_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <parameter type-id="0fb2f910" name="dtype" />
   <parameter type-id="4426c132" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_full_options_init" mangled-name="hst_full_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_full_options_init">
   <parameter type-id="cf5d8d81" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_full" mangled-name="hst_full" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_full">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <parameter type-id="4df28a60" name="fill_value" />
   <parameter type-id="0fb2f910" name="dtype" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_full_with" mangled-name="hst_full_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_full_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <parameter type-id="4df28a60" name="fill_value" />
   <parameter type-id="0fb2f910" name="dtype" />
   <parameter type-id="93037b5a" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_empty_like_options_init" mangled-name="hst_empty_like_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_empty_like_options_init">
   <parameter type-id="31665ed5" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_empty_like" mangled-name="hst_empty_like" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_empty_like">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_empty_like_with" mangled-name="hst_empty_like_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_empty_like_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="462cdac6" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_zeros_like_options_init" mangled-name="hst_zeros_like_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_zeros_like_options_init">
   <parameter type-id="ff786de7" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_zeros_like" mangled-name="hst_zeros_like" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_zeros_like">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_zeros_like_with" mangled-name="hst_zeros_like_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_zeros_like_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="f7379358" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_ones_like_options_init" mangled-name="hst_ones_like_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ones_like_options_init">
   <parameter type-id="398c8b0b" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_ones_like" mangled-name="hst_ones_like" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ones_like">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_ones_like_with" mangled-name="hst_ones_like_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ones_like_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="5379ba12" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_full_like_options_init" mangled-name="hst_full_like_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_full_like_options_init">
   <parameter type-id="f74ad3b3" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_full_like" mangled-name="hst_full_like" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_full_like">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="fill_value" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_full_like_with" mangled-name="hst_full_like_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_full_like_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="fill_value" />
   <parameter type-id="bfd1b76a" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_arange_options_init" mangled-name="hst_arange_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_arange_options_init">
   <parameter type-id="d2d811ba" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_arange" mangled-name="hst_arange" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_arange">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="4df28a60" name="end" />
   <parameter type-id="0fb2f910" name="dtype" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_arange_with" mangled-name="hst_arange_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_arange_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="4df28a60" name="end" />
   <parameter type-id="0fb2f910" name="dtype" />
   <parameter type-id="6d7769f1" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_arange_from_options_init" mangled-name="hst_arange_from_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_arange_from_options_init">
   <parameter type-id="64807697" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_arange_from" mangled-name="hst_arange_from" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_arange_from">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="4df28a60" name="start" />
   <parameter type-id="4df28a60" name="end" />
   <parameter type-id="4df28a60" name="step" />
   <parameter type-id="0fb2f910" name="dtype" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_arange_from_with" mangled-name="hst_arange_from_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_arange_from_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="4df28a60" name="start" />
   <parameter type-id="4df28a60" name="end" />
   <parameter type-id="4df28a60" name="step" />
   <parameter type-id="0fb2f910" name="dtype" />
   <parameter type-id="dbda908a" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_linspace_options_init" mangled-name="hst_linspace_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_linspace_options_init">
   <parameter type-id="fbbdd8a7" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_linspace" mangled-name="hst_linspace" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_linspace">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="4df28a60" name="start" />
   <parameter type-id="4df28a60" name="end" />
   <parameter type-id="9da381c4" name="steps" />
   <parameter type-id="0fb2f910" name="dtype" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_linspace_with" mangled-name="hst_linspace_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_linspace_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="4df28a60" name="start" />
   <parameter type-id="4df28a60" name="end" />
   <parameter type-id="9da381c4" name="steps" />
   <parameter type-id="0fb2f910" name="dtype" />
   <parameter type-id="1e149a08" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_eye_options_init" mangled-name="hst_eye_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_eye_options_init">
   <parameter type-id="fb15ef13" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_eye" mangled-name="hst_eye" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_eye">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="n" />
   <parameter type-id="0fb2f910" name="dtype" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_eye_with" mangled-name="hst_eye_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_eye_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="n" />
   <parameter type-id="0fb2f910" name="dtype" />
   <parameter type-id="71424d82" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_zero_" mangled-name="hst_zero_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_zero_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_fill_" mangled-name="hst_fill_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_fill_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="value" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_fill_scalar_" mangled-name="hst_foreach_fill_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_fill_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="4df28a60" name="value" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_fill_scalar_list_" mangled-name="hst_foreach_fill_scalar_list_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_fill_scalar_list_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="536c180e" name="value" />
   <parameter type-id="9da381c4" name="value_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_copy_" mangled-name="hst_copy_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_copy_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="src" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_copy_options_init" mangled-name="hst_foreach_copy_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_copy_options_init">
   <parameter type-id="e720db4c" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_foreach_copy_" mangled-name="hst_foreach_copy_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_copy_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="src" />
   <parameter type-id="9da381c4" name="src_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_copy_with_" mangled-name="hst_foreach_copy_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_copy_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="src" />
   <parameter type-id="9da381c4" name="src_count" />
   <parameter type-id="18e3b28f" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_clone" mangled-name="hst_clone" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clone">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_contiguous" mangled-name="hst_contiguous" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_contiguous">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_to_channels_last" mangled-name="hst_to_channels_last" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_to_channels_last">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_to" mangled-name="hst_to" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_to">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="0fb2f910" name="dtype" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_to_device" mangled-name="hst_to_device" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_to_device">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="2be6cda6" name="device" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_sparse_to_dense" mangled-name="hst_sparse_to_dense" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sparse_to_dense">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="lengths" />
   <parameter type-id="b406573a" name="ids" />
   <parameter type-id="b406573a" name="values" />
   <parameter type-id="505bed1a" name="wanted" />
   <parameter type-id="9da381c4" name="wanted_count" />
   <parameter type-id="4df28a60" name="default_value" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_sparse_to_dense_with_presence" mangled-name="hst_sparse_to_dense_with_presence" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sparse_to_dense_with_presence">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="lengths" />
   <parameter type-id="b406573a" name="ids" />
   <parameter type-id="b406573a" name="values" />
   <parameter type-id="505bed1a" name="wanted" />
   <parameter type-id="9da381c4" name="wanted_count" />
   <parameter type-id="4df28a60" name="default_value" />
   <parameter type-id="75fb0e30" name="dense" />
   <parameter type-id="75fb0e30" name="presence" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sparse_to_ranges" mangled-name="hst_sparse_to_ranges" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sparse_to_ranges">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="lengths" />
   <parameter type-id="b406573a" name="ids" />
   <parameter type-id="b406573a" name="value_lengths" />
   <parameter type-id="b406573a" name="values" />
   <parameter type-id="505bed1a" name="wanted" />
   <parameter type-id="9da381c4" name="wanted_count" />
   <parameter type-id="b406573a" name="scores" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_gather_ranges" mangled-name="hst_gather_ranges" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_gather_ranges">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="ranges" />
   <parameter type-id="75fb0e30" name="values" />
   <parameter type-id="75fb0e30" name="lengths" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_zero_" mangled-name="hst_foreach_zero_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_zero_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_unscale_" mangled-name="hst_foreach_unscale_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_unscale_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="b406573a" name="found_inf" />
   <parameter type-id="b406573a" name="inv_scale" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_index_select" mangled-name="hst_index_select" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_index_select">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="index" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_index_select_out" mangled-name="hst_index_select_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_index_select_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="index" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_index_add_options_init" mangled-name="hst_index_add_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_index_add_options_init">
   <parameter type-id="2a55d264" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_index_add" mangled-name="hst_index_add" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_index_add">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="index" />
   <parameter type-id="b406573a" name="source" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_index_add_with" mangled-name="hst_index_add_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_index_add_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="index" />
   <parameter type-id="b406573a" name="source" />
   <parameter type-id="547c1179" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_index_add_" mangled-name="hst_index_add_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_index_add_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="index" />
   <parameter type-id="b406573a" name="source" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_index_add_with_" mangled-name="hst_index_add_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_index_add_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="index" />
   <parameter type-id="b406573a" name="source" />
   <parameter type-id="547c1179" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_index_add_out" mangled-name="hst_index_add_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_index_add_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="index" />
   <parameter type-id="b406573a" name="source" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_index_add_with_out" mangled-name="hst_index_add_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_index_add_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="index" />
   <parameter type-id="b406573a" name="source" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="547c1179" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_gather" mangled-name="hst_gather" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_gather">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="index" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_gather_out" mangled-name="hst_gather_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_gather_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="index" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_scatter" mangled-name="hst_scatter" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scatter">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="index" />
   <parameter type-id="b406573a" name="src" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_scatter_" mangled-name="hst_scatter_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scatter_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="index" />
   <parameter type-id="b406573a" name="src" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_scatter_out" mangled-name="hst_scatter_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scatter_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="index" />
   <parameter type-id="b406573a" name="src" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_scatter_value" mangled-name="hst_scatter_value" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scatter_value">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="index" />
   <parameter type-id="4df28a60" name="value" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_scatter_value_" mangled-name="hst_scatter_value_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scatter_value_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="index" />
   <parameter type-id="4df28a60" name="value" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_scatter_value_out" mangled-name="hst_scatter_value_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scatter_value_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="index" />
   <parameter type-id="4df28a60" name="value" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_scatter_add" mangled-name="hst_scatter_add" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scatter_add">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="index" />
   <parameter type-id="b406573a" name="src" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_scatter_add_" mangled-name="hst_scatter_add_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scatter_add_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="index" />
   <parameter type-id="b406573a" name="src" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_scatter_add_out" mangled-name="hst_scatter_add_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_scatter_add_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="index" />
   <parameter type-id="b406573a" name="src" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_index" mangled-name="hst_index" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_index">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dims" />
   <parameter type-id="9da381c4" name="dims_count" />
   <parameter type-id="996c13fd" name="indices" />
   <parameter type-id="9da381c4" name="indices_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_index_put_" mangled-name="hst_index_put_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_index_put_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dims" />
   <parameter type-id="9da381c4" name="dims_count" />
   <parameter type-id="996c13fd" name="indices" />
   <parameter type-id="9da381c4" name="indices_count" />
   <parameter type-id="b406573a" name="values" />
   <parameter type-id="c894953d" name="accumulate" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_masked_select" mangled-name="hst_masked_select" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_masked_select">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="mask" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_nonzero" mangled-name="hst_nonzero" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nonzero">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_nonzero_indices" mangled-name="hst_nonzero_indices" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nonzero_indices">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="condition" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_one_hot" mangled-name="hst_one_hot" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_one_hot">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="num_classes" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_embedding_options_init" mangled-name="hst_embedding_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_embedding_options_init">
   <parameter type-id="0afde79b" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_embedding" mangled-name="hst_embedding" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_embedding">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="weight" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_embedding_with" mangled-name="hst_embedding_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_embedding_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="543d3cc2" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_kaiming_uniform_options_init" mangled-name="hst_kaiming_uniform_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_kaiming_uniform_options_init">
   <parameter type-id="9ba90757" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_kaiming_uniform_" mangled-name="hst_kaiming_uniform_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_kaiming_uniform_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_kaiming_uniform_with_" mangled-name="hst_kaiming_uniform_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_kaiming_uniform_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="1e432182" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_xavier_uniform_options_init" mangled-name="hst_xavier_uniform_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_xavier_uniform_options_init">
   <parameter type-id="d00cd80c" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_xavier_uniform_" mangled-name="hst_xavier_uniform_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_xavier_uniform_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_xavier_uniform_with_" mangled-name="hst_xavier_uniform_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_xavier_uniform_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="efdb6b27" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_kaiming_normal_options_init" mangled-name="hst_kaiming_normal_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_kaiming_normal_options_init">
   <parameter type-id="e352b9ca" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_kaiming_normal_" mangled-name="hst_kaiming_normal_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_kaiming_normal_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_kaiming_normal_with_" mangled-name="hst_kaiming_normal_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_kaiming_normal_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="8796363d" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_xavier_normal_options_init" mangled-name="hst_xavier_normal_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_xavier_normal_options_init">
   <parameter type-id="4fd37827" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_xavier_normal_" mangled-name="hst_xavier_normal_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_xavier_normal_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_xavier_normal_with_" mangled-name="hst_xavier_normal_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_xavier_normal_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="897a55da" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_trunc_normal_options_init" mangled-name="hst_trunc_normal_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_trunc_normal_options_init">
   <parameter type-id="a4f8ec16" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_trunc_normal_" mangled-name="hst_trunc_normal_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_trunc_normal_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_trunc_normal_with_" mangled-name="hst_trunc_normal_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_trunc_normal_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="5950bb9d" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_cat" mangled-name="hst_cat" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cat">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="tensors" />
   <parameter type-id="9da381c4" name="tensors_count" />
   <parameter type-id="9da381c4" name="dim" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_cat_out" mangled-name="hst_cat_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cat_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="tensors" />
   <parameter type-id="9da381c4" name="tensors_count" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_stack" mangled-name="hst_stack" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_stack">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="tensors" />
   <parameter type-id="9da381c4" name="tensors_count" />
   <parameter type-id="9da381c4" name="dim" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_repeat" mangled-name="hst_repeat" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_repeat">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="repeats" />
   <parameter type-id="9da381c4" name="repeats_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_repeat_interleave" mangled-name="hst_repeat_interleave" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_repeat_interleave">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="repeats" />
   <parameter type-id="505bed1a" name="dim" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_roll" mangled-name="hst_roll" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_roll">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="shifts" />
   <parameter type-id="9da381c4" name="shifts_count" />
   <parameter type-id="505bed1a" name="dims" />
   <parameter type-id="9da381c4" name="dims_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_outer" mangled-name="hst_outer" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_outer">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="vec2" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_cross_entropy_options_init" mangled-name="hst_cross_entropy_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cross_entropy_options_init">
   <parameter type-id="21a00276" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_cross_entropy" mangled-name="hst_cross_entropy" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cross_entropy">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="target" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_cross_entropy_with" mangled-name="hst_cross_entropy_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cross_entropy_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="target" />
   <parameter type-id="c13cf18f" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_linear_cross_entropy_options_init" mangled-name="hst_linear_cross_entropy_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_linear_cross_entropy_options_init">
   <parameter type-id="1991de6e" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_linear_cross_entropy" mangled-name="hst_linear_cross_entropy" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_linear_cross_entropy">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="linear_weight" />
   <parameter type-id="b406573a" name="target" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_linear_cross_entropy_with" mangled-name="hst_linear_cross_entropy_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_linear_cross_entropy_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="linear_weight" />
   <parameter type-id="b406573a" name="target" />
   <parameter type-id="2d6dc8e5" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_nll_loss_options_init" mangled-name="hst_nll_loss_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nll_loss_options_init">
   <parameter type-id="dfe2a556" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_nll_loss" mangled-name="hst_nll_loss" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nll_loss">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="target" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_nll_loss_with" mangled-name="hst_nll_loss_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nll_loss_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="target" />
   <parameter type-id="f3982ed1" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_mse_loss_options_init" mangled-name="hst_mse_loss_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_mse_loss_options_init">
   <parameter type-id="497b94f7" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_mse_loss" mangled-name="hst_mse_loss" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_mse_loss">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="target" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_mse_loss_with" mangled-name="hst_mse_loss_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_mse_loss_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="target" />
   <parameter type-id="44a32b3c" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_l1_loss_options_init" mangled-name="hst_l1_loss_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_l1_loss_options_init">
   <parameter type-id="21b2c7d9" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_l1_loss" mangled-name="hst_l1_loss" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_l1_loss">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="target" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_l1_loss_with" mangled-name="hst_l1_loss_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_l1_loss_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="target" />
   <parameter type-id="ac3a8210" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_smooth_l1_loss_options_init" mangled-name="hst_smooth_l1_loss_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_smooth_l1_loss_options_init">
   <parameter type-id="777bd6dc" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_smooth_l1_loss" mangled-name="hst_smooth_l1_loss" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_smooth_l1_loss">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="target" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_smooth_l1_loss_with" mangled-name="hst_smooth_l1_loss_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_smooth_l1_loss_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="target" />
   <parameter type-id="06a44053" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_huber_loss_options_init" mangled-name="hst_huber_loss_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_huber_loss_options_init">
   <parameter type-id="dc5db158" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_huber_loss" mangled-name="hst_huber_loss" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_huber_loss">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="target" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_huber_loss_with" mangled-name="hst_huber_loss_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_huber_loss_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="target" />
   <parameter type-id="b9a6fdd3" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_binary_cross_entropy_options_init" mangled-name="hst_binary_cross_entropy_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_binary_cross_entropy_options_init">
   <parameter type-id="715ff3e2" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_binary_cross_entropy" mangled-name="hst_binary_cross_entropy" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_binary_cross_entropy">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="target" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_binary_cross_entropy_with" mangled-name="hst_binary_cross_entropy_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_binary_cross_entropy_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="target" />
   <parameter type-id="a93ae4a9" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_binary_cross_entropy_with_logits_options_init" mangled-name="hst_binary_cross_entropy_with_logits_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_binary_cross_entropy_with_logits_options_init">
   <parameter type-id="0b434474" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_binary_cross_entropy_with_logits" mangled-name="hst_binary_cross_entropy_with_logits" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_binary_cross_entropy_with_logits">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="target" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_binary_cross_entropy_with_logits_with" mangled-name="hst_binary_cross_entropy_with_logits_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_binary_cross_entropy_with_logits_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="target" />
   <parameter type-id="6092f167" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_kl_div_options_init" mangled-name="hst_kl_div_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_kl_div_options_init">
   <parameter type-id="1c46968b" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_kl_div" mangled-name="hst_kl_div" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_kl_div">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="target" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_kl_div_with" mangled-name="hst_kl_div_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_kl_div_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="target" />
   <parameter type-id="5321a7ac" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_layer_norm" mangled-name="hst_layer_norm" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_layer_norm">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="normalized_shape" />
   <parameter type-id="9da381c4" name="normalized_shape_count" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="bias" />
   <parameter type-id="a0eb0f08" name="eps" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_rms_norm" mangled-name="hst_rms_norm" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_rms_norm">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="normalized_shape" />
   <parameter type-id="9da381c4" name="normalized_shape_count" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="a6370261" name="eps" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_group_norm" mangled-name="hst_group_norm" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_group_norm">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="9da381c4" name="num_groups" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="bias" />
   <parameter type-id="a0eb0f08" name="eps" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_batch_norm_options_init" mangled-name="hst_batch_norm_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_batch_norm_options_init">
   <parameter type-id="7fe6350b" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_batch_norm" mangled-name="hst_batch_norm" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_batch_norm">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="running_mean" />
   <parameter type-id="b406573a" name="running_var" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="bias" />
   <parameter type-id="c894953d" name="training" />
   <parameter type-id="a0eb0f08" name="momentum" />
   <parameter type-id="a0eb0f08" name="eps" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_batch_norm_with" mangled-name="hst_batch_norm_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_batch_norm_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="running_mean" />
   <parameter type-id="b406573a" name="running_var" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="bias" />
   <parameter type-id="c894953d" name="training" />
   <parameter type-id="a0eb0f08" name="momentum" />
   <parameter type-id="a0eb0f08" name="eps" />
   <parameter type-id="76d1dbd0" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_pad_options_init" mangled-name="hst_pad_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_pad_options_init">
   <parameter type-id="00fccf83" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_pad" mangled-name="hst_pad" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_pad">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="pad" />
   <parameter type-id="9da381c4" name="pad_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_pad_with" mangled-name="hst_pad_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_pad_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="pad" />
   <parameter type-id="9da381c4" name="pad_count" />
   <parameter type-id="0c062f1a" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_flip" mangled-name="hst_flip" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_flip">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dims" />
   <parameter type-id="9da381c4" name="dims_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_tril" mangled-name="hst_tril" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tril">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="diagonal" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_tril_" mangled-name="hst_tril_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tril_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="diagonal" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_tril_out" mangled-name="hst_tril_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tril_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="diagonal" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_triu" mangled-name="hst_triu" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_triu">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="diagonal" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_triu_" mangled-name="hst_triu_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_triu_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="diagonal" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_triu_out" mangled-name="hst_triu_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_triu_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="diagonal" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_max_pool1d_options_init" mangled-name="hst_max_pool1d_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_max_pool1d_options_init">
   <parameter type-id="d8c2af6e" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_max_pool1d" mangled-name="hst_max_pool1d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_max_pool1d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="kernel_size" />
   <parameter type-id="9da381c4" name="kernel_size_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_max_pool1d_with" mangled-name="hst_max_pool1d_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_max_pool1d_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="kernel_size" />
   <parameter type-id="9da381c4" name="kernel_size_count" />
   <parameter type-id="c122b25d" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_max_pool2d_options_init" mangled-name="hst_max_pool2d_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_max_pool2d_options_init">
   <parameter type-id="5968e4af" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_max_pool2d" mangled-name="hst_max_pool2d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_max_pool2d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="kernel_size" />
   <parameter type-id="9da381c4" name="kernel_size_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_max_pool2d_with" mangled-name="hst_max_pool2d_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_max_pool2d_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="kernel_size" />
   <parameter type-id="9da381c4" name="kernel_size_count" />
   <parameter type-id="37060450" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_max_pool1d_with_indices_options_init" mangled-name="hst_max_pool1d_with_indices_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_max_pool1d_with_indices_options_init">
   <parameter type-id="947f67f1" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_max_pool1d_with_indices" mangled-name="hst_max_pool1d_with_indices" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_max_pool1d_with_indices">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="kernel_size" />
   <parameter type-id="9da381c4" name="kernel_size_count" />
   <parameter type-id="75fb0e30" name="output" />
   <parameter type-id="75fb0e30" name="indices" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_max_pool1d_with_indices_with" mangled-name="hst_max_pool1d_with_indices_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_max_pool1d_with_indices_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="kernel_size" />
   <parameter type-id="9da381c4" name="kernel_size_count" />
   <parameter type-id="75fb0e30" name="output" />
   <parameter type-id="75fb0e30" name="indices" />
   <parameter type-id="731d7014" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_max_pool2d_with_indices_options_init" mangled-name="hst_max_pool2d_with_indices_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_max_pool2d_with_indices_options_init">
   <parameter type-id="4214778a" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_max_pool2d_with_indices" mangled-name="hst_max_pool2d_with_indices" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_max_pool2d_with_indices">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="kernel_size" />
   <parameter type-id="9da381c4" name="kernel_size_count" />
   <parameter type-id="75fb0e30" name="output" />
   <parameter type-id="75fb0e30" name="indices" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_max_pool2d_with_indices_with" mangled-name="hst_max_pool2d_with_indices_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_max_pool2d_with_indices_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="kernel_size" />
   <parameter type-id="9da381c4" name="kernel_size_count" />
   <parameter type-id="75fb0e30" name="output" />
   <parameter type-id="75fb0e30" name="indices" />
   <parameter type-id="ce0f369f" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_adaptive_max_pool1d" mangled-name="hst_adaptive_max_pool1d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_adaptive_max_pool1d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_adaptive_max_pool2d" mangled-name="hst_adaptive_max_pool2d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_adaptive_max_pool2d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_adaptive_max_pool1d_with_indices" mangled-name="hst_adaptive_max_pool1d_with_indices" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_adaptive_max_pool1d_with_indices">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="75fb0e30" name="output" />
   <parameter type-id="75fb0e30" name="indices" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_adaptive_max_pool2d_with_indices" mangled-name="hst_adaptive_max_pool2d_with_indices" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_adaptive_max_pool2d_with_indices">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="75fb0e30" name="output" />
   <parameter type-id="75fb0e30" name="indices" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_avg_pool1d_options_init" mangled-name="hst_avg_pool1d_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_avg_pool1d_options_init">
   <parameter type-id="f7204314" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_avg_pool1d" mangled-name="hst_avg_pool1d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_avg_pool1d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="kernel_size" />
   <parameter type-id="9da381c4" name="kernel_size_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_avg_pool1d_with" mangled-name="hst_avg_pool1d_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_avg_pool1d_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="kernel_size" />
   <parameter type-id="9da381c4" name="kernel_size_count" />
   <parameter type-id="944920f3" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_avg_pool2d_options_init" mangled-name="hst_avg_pool2d_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_avg_pool2d_options_init">
   <parameter type-id="96a5b2a1" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_avg_pool2d" mangled-name="hst_avg_pool2d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_avg_pool2d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="kernel_size" />
   <parameter type-id="9da381c4" name="kernel_size_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_avg_pool2d_with" mangled-name="hst_avg_pool2d_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_avg_pool2d_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="kernel_size" />
   <parameter type-id="9da381c4" name="kernel_size_count" />
   <parameter type-id="26d23652" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_adaptive_avg_pool1d" mangled-name="hst_adaptive_avg_pool1d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_adaptive_avg_pool1d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_adaptive_avg_pool2d" mangled-name="hst_adaptive_avg_pool2d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_adaptive_avg_pool2d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_mm" mangled-name="hst_mm" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_mm">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="mat2" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_mm_out" mangled-name="hst_mm_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_mm_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="mat2" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_bmm" mangled-name="hst_bmm" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bmm">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="mat2" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_bmm_out" mangled-name="hst_bmm_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bmm_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="mat2" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_addmm_options_init" mangled-name="hst_addmm_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addmm_options_init">
   <parameter type-id="7abbd78b" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_addmm" mangled-name="hst_addmm" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addmm">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="mat1" />
   <parameter type-id="b406573a" name="mat2" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_addmm_with" mangled-name="hst_addmm_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addmm_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="mat1" />
   <parameter type-id="b406573a" name="mat2" />
   <parameter type-id="66b238f2" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_addmm_" mangled-name="hst_addmm_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addmm_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="mat1" />
   <parameter type-id="b406573a" name="mat2" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_addmm_with_" mangled-name="hst_addmm_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addmm_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="mat1" />
   <parameter type-id="b406573a" name="mat2" />
   <parameter type-id="66b238f2" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_addmm_out" mangled-name="hst_addmm_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addmm_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="mat1" />
   <parameter type-id="b406573a" name="mat2" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_addmm_with_out" mangled-name="hst_addmm_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_addmm_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="mat1" />
   <parameter type-id="b406573a" name="mat2" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="66b238f2" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_baddbmm_options_init" mangled-name="hst_baddbmm_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_baddbmm_options_init">
   <parameter type-id="49c35715" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_baddbmm" mangled-name="hst_baddbmm" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_baddbmm">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="batch1" />
   <parameter type-id="b406573a" name="batch2" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_baddbmm_with" mangled-name="hst_baddbmm_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_baddbmm_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="batch1" />
   <parameter type-id="b406573a" name="batch2" />
   <parameter type-id="b4b32820" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_baddbmm_" mangled-name="hst_baddbmm_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_baddbmm_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="batch1" />
   <parameter type-id="b406573a" name="batch2" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_baddbmm_with_" mangled-name="hst_baddbmm_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_baddbmm_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="batch1" />
   <parameter type-id="b406573a" name="batch2" />
   <parameter type-id="b4b32820" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_baddbmm_out" mangled-name="hst_baddbmm_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_baddbmm_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="batch1" />
   <parameter type-id="b406573a" name="batch2" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_baddbmm_with_out" mangled-name="hst_baddbmm_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_baddbmm_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="batch1" />
   <parameter type-id="b406573a" name="batch2" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="b4b32820" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_matmul" mangled-name="hst_matmul" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_matmul">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_mv" mangled-name="hst_mv" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_mv">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="vec" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_dot" mangled-name="hst_dot" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_dot">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="tensor" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_dot_out" mangled-name="hst_dot_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_dot_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="tensor" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_linear" mangled-name="hst_linear" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_linear">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="bias" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_linear_out" mangled-name="hst_linear_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_linear_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="bias" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_fake_quantize_abs_max" mangled-name="hst_fake_quantize_abs_max" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_fake_quantize_abs_max">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="bits" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_fake_quantize_moving_average_options_init" mangled-name="hst_fake_quantize_moving_average_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_fake_quantize_moving_average_options_init">
   <parameter type-id="69238fa2" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_fake_quantize_moving_average" mangled-name="hst_fake_quantize_moving_average" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_fake_quantize_moving_average">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="scale" />
   <parameter type-id="b406573a" name="accum" />
   <parameter type-id="b406573a" name="state" />
   <parameter type-id="c894953d" name="training" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_fake_quantize_moving_average_with" mangled-name="hst_fake_quantize_moving_average_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_fake_quantize_moving_average_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="scale" />
   <parameter type-id="b406573a" name="accum" />
   <parameter type-id="b406573a" name="state" />
   <parameter type-id="c894953d" name="training" />
   <parameter type-id="f56006dd" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_uniform_options_init" mangled-name="hst_uniform_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_uniform_options_init">
   <parameter type-id="f0ce2d00" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_uniform_" mangled-name="hst_uniform_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_uniform_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="a0eb0f08" name="from" />
   <parameter type-id="a0eb0f08" name="to" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_uniform_with_" mangled-name="hst_uniform_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_uniform_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="a0eb0f08" name="from" />
   <parameter type-id="a0eb0f08" name="to" />
   <parameter type-id="763681f9" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_randperm_options_init" mangled-name="hst_randperm_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randperm_options_init">
   <parameter type-id="a575fe4d" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_randperm" mangled-name="hst_randperm" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randperm">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="n" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_randperm_with" mangled-name="hst_randperm_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randperm_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="n" />
   <parameter type-id="6a654a0e" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_normal_options_init" mangled-name="hst_normal_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_normal_options_init">
   <parameter type-id="65e7577b" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_normal_" mangled-name="hst_normal_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_normal_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="a0eb0f08" name="mean" />
   <parameter type-id="a0eb0f08" name="std" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_normal_with_" mangled-name="hst_normal_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_normal_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="a0eb0f08" name="mean" />
   <parameter type-id="a0eb0f08" name="std" />
   <parameter type-id="cc5e047c" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_normal_tensor_tensor_options_init" mangled-name="hst_normal_tensor_tensor_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_normal_tensor_tensor_options_init">
   <parameter type-id="205b55c3" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_normal_tensor_tensor" mangled-name="hst_normal_tensor_tensor" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_normal_tensor_tensor">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="mean" />
   <parameter type-id="b406573a" name="std" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_normal_tensor_tensor_with" mangled-name="hst_normal_tensor_tensor_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_normal_tensor_tensor_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="mean" />
   <parameter type-id="b406573a" name="std" />
   <parameter type-id="8616e0c8" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_normal_tensor_float_options_init" mangled-name="hst_normal_tensor_float_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_normal_tensor_float_options_init">
   <parameter type-id="cd9740b4" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_normal_tensor_float" mangled-name="hst_normal_tensor_float" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_normal_tensor_float">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="mean" />
   <parameter type-id="a0eb0f08" name="std" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_normal_tensor_float_with" mangled-name="hst_normal_tensor_float_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_normal_tensor_float_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="mean" />
   <parameter type-id="a0eb0f08" name="std" />
   <parameter type-id="7e35e835" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_normal_float_tensor_options_init" mangled-name="hst_normal_float_tensor_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_normal_float_tensor_options_init">
   <parameter type-id="bfb5f036" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_normal_float_tensor" mangled-name="hst_normal_float_tensor" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_normal_float_tensor">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="a0eb0f08" name="mean" />
   <parameter type-id="b406573a" name="std" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_normal_float_tensor_with" mangled-name="hst_normal_float_tensor_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_normal_float_tensor_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="a0eb0f08" name="mean" />
   <parameter type-id="b406573a" name="std" />
   <parameter type-id="071aca8f" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_normal_float_float_options_init" mangled-name="hst_normal_float_float_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_normal_float_float_options_init">
   <parameter type-id="b8a54d2f" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_normal_float_float" mangled-name="hst_normal_float_float" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_normal_float_float">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="a0eb0f08" name="mean" />
   <parameter type-id="a0eb0f08" name="std" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_normal_float_float_with" mangled-name="hst_normal_float_float_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_normal_float_float_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="a0eb0f08" name="mean" />
   <parameter type-id="a0eb0f08" name="std" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <parameter type-id="8cb3ca58" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_random_from_options_init" mangled-name="hst_random_from_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_random_from_options_init">
   <parameter type-id="5f0b85f8" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_random_from_" mangled-name="hst_random_from_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_random_from_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="from" />
   <parameter type-id="505bed1a" name="to" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_random_from_with_" mangled-name="hst_random_from_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_random_from_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="from" />
   <parameter type-id="505bed1a" name="to" />
   <parameter type-id="71346861" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_random_to_options_init" mangled-name="hst_random_to_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_random_to_options_init">
   <parameter type-id="5738685b" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_random_to_" mangled-name="hst_random_to_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_random_to_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="to" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_random_to_with_" mangled-name="hst_random_to_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_random_to_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="to" />
   <parameter type-id="d5a05fb6" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_random_options_init" mangled-name="hst_random_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_random_options_init">
   <parameter type-id="b12ad56b" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_random_" mangled-name="hst_random_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_random_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_random_with_" mangled-name="hst_random_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_random_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="45ea5d70" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_rand_options_init" mangled-name="hst_rand_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_rand_options_init">
   <parameter type-id="a9e2a46f" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_rand" mangled-name="hst_rand" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_rand">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <parameter type-id="0fb2f910" name="dtype" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_rand_with" mangled-name="hst_rand_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_rand_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <parameter type-id="0fb2f910" name="dtype" />
   <parameter type-id="34862518" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_rand_like_options_init" mangled-name="hst_rand_like_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_rand_like_options_init">
   <parameter type-id="e032091d" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_rand_like" mangled-name="hst_rand_like" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_rand_like">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_rand_like_with" mangled-name="hst_rand_like_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_rand_like_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="cde7ea2c" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_randn_options_init" mangled-name="hst_randn_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randn_options_init">
   <parameter type-id="1c48049d" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_randn" mangled-name="hst_randn" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randn">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <parameter type-id="0fb2f910" name="dtype" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_randn_with" mangled-name="hst_randn_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randn_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <parameter type-id="0fb2f910" name="dtype" />
   <parameter type-id="7758755c" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_randn_like_options_init" mangled-name="hst_randn_like_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randn_like_options_init">
   <parameter type-id="a4a84f1f" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_randn_like" mangled-name="hst_randn_like" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randn_like">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_randn_like_with" mangled-name="hst_randn_like_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randn_like_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="22243ee0" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_randint_options_init" mangled-name="hst_randint_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randint_options_init">
   <parameter type-id="ed328e74" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_randint" mangled-name="hst_randint" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randint">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="high" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_randint_with" mangled-name="hst_randint_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randint_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="high" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <parameter type-id="ba3251c9" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_randint_from_options_init" mangled-name="hst_randint_from_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randint_from_options_init">
   <parameter type-id="a64cfd9d" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_randint_from" mangled-name="hst_randint_from" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randint_from">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="low" />
   <parameter type-id="9da381c4" name="high" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_randint_from_with" mangled-name="hst_randint_from_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randint_from_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="9da381c4" name="low" />
   <parameter type-id="9da381c4" name="high" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <parameter type-id="3acaf182" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_randint_like_options_init" mangled-name="hst_randint_like_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randint_like_options_init">
   <parameter type-id="6211a888" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_randint_like" mangled-name="hst_randint_like" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randint_like">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="high" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_randint_like_with" mangled-name="hst_randint_like_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randint_like_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="high" />
   <parameter type-id="95c773eb" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_randint_like_from_options_init" mangled-name="hst_randint_like_from_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randint_like_from_options_init">
   <parameter type-id="cf10f459" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_randint_like_from" mangled-name="hst_randint_like_from" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randint_like_from">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="low" />
   <parameter type-id="9da381c4" name="high" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_randint_like_from_with" mangled-name="hst_randint_like_from_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_randint_like_from_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="low" />
   <parameter type-id="9da381c4" name="high" />
   <parameter type-id="57cdc178" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_bernoulli_options_init" mangled-name="hst_bernoulli_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bernoulli_options_init">
   <parameter type-id="d74bc1c0" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_bernoulli" mangled-name="hst_bernoulli" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bernoulli">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_bernoulli_with" mangled-name="hst_bernoulli_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bernoulli_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="e8b812f9" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_bernoulli_out" mangled-name="hst_bernoulli_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bernoulli_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_bernoulli_with_out" mangled-name="hst_bernoulli_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bernoulli_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="e8b812f9" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_bernoulli_float_options_init" mangled-name="hst_bernoulli_float_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bernoulli_float_options_init">
   <parameter type-id="fb90558f" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_bernoulli_float_" mangled-name="hst_bernoulli_float_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bernoulli_float_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="a0eb0f08" name="p" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_bernoulli_float_with_" mangled-name="hst_bernoulli_float_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bernoulli_float_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="a0eb0f08" name="p" />
   <parameter type-id="eb141812" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_bernoulli_tensor_options_init" mangled-name="hst_bernoulli_tensor_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bernoulli_tensor_options_init">
   <parameter type-id="6bcb9516" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_bernoulli_tensor_" mangled-name="hst_bernoulli_tensor_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bernoulli_tensor_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="p" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_bernoulli_tensor_with_" mangled-name="hst_bernoulli_tensor_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_bernoulli_tensor_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="p" />
   <parameter type-id="1547e735" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_multinomial_options_init" mangled-name="hst_multinomial_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_multinomial_options_init">
   <parameter type-id="3669ff43" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_multinomial" mangled-name="hst_multinomial" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_multinomial">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="num_samples" />
   <parameter type-id="c894953d" name="replacement" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_multinomial_with" mangled-name="hst_multinomial_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_multinomial_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="num_samples" />
   <parameter type-id="c894953d" name="replacement" />
   <parameter type-id="797dc2d6" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_multinomial_out" mangled-name="hst_multinomial_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_multinomial_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="num_samples" />
   <parameter type-id="c894953d" name="replacement" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_multinomial_with_out" mangled-name="hst_multinomial_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_multinomial_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="num_samples" />
   <parameter type-id="c894953d" name="replacement" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="797dc2d6" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_dropout_options_init" mangled-name="hst_dropout_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_dropout_options_init">
   <parameter type-id="d3a73f35" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_dropout" mangled-name="hst_dropout" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_dropout">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="a0eb0f08" name="p" />
   <parameter type-id="c894953d" name="training" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_dropout_with" mangled-name="hst_dropout_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_dropout_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="a0eb0f08" name="p" />
   <parameter type-id="c894953d" name="training" />
   <parameter type-id="33943db0" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_apply_dropout_options_init" mangled-name="hst_apply_dropout_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_apply_dropout_options_init">
   <parameter type-id="b9d83bb0" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_apply_dropout_" mangled-name="hst_apply_dropout_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_apply_dropout_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="a0eb0f08" name="p" />
   <parameter type-id="c894953d" name="training" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_apply_dropout_with_" mangled-name="hst_apply_dropout_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_apply_dropout_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="a0eb0f08" name="p" />
   <parameter type-id="c894953d" name="training" />
   <parameter type-id="b81c875d" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sum_options_init" mangled-name="hst_sum_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sum_options_init">
   <parameter type-id="effcf77d" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_sum" mangled-name="hst_sum" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sum">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_sum_with" mangled-name="hst_sum_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sum_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="48e1074c" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_sum_out" mangled-name="hst_sum_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sum_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sum_with_out" mangled-name="hst_sum_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sum_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="48e1074c" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_mean_options_init" mangled-name="hst_mean_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_mean_options_init">
   <parameter type-id="23b89b09" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_mean" mangled-name="hst_mean" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_mean">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_mean_with" mangled-name="hst_mean_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_mean_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="eddc13fe" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_mean_out" mangled-name="hst_mean_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_mean_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_mean_with_out" mangled-name="hst_mean_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_mean_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="eddc13fe" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_amax_options_init" mangled-name="hst_amax_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_amax_options_init">
   <parameter type-id="38507e83" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_amax" mangled-name="hst_amax" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_amax">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <parameter type-id="9da381c4" name="dim_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_amax_with" mangled-name="hst_amax_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_amax_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <parameter type-id="9da381c4" name="dim_count" />
   <parameter type-id="a211bd2c" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_amax_out" mangled-name="hst_amax_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_amax_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <parameter type-id="9da381c4" name="dim_count" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_amax_with_out" mangled-name="hst_amax_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_amax_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <parameter type-id="9da381c4" name="dim_count" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="a211bd2c" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_amin_options_init" mangled-name="hst_amin_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_amin_options_init">
   <parameter type-id="2af9c845" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_amin" mangled-name="hst_amin" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_amin">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <parameter type-id="9da381c4" name="dim_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_amin_with" mangled-name="hst_amin_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_amin_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <parameter type-id="9da381c4" name="dim_count" />
   <parameter type-id="553f64ba" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_amin_out" mangled-name="hst_amin_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_amin_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <parameter type-id="9da381c4" name="dim_count" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_amin_with_out" mangled-name="hst_amin_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_amin_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <parameter type-id="9da381c4" name="dim_count" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="553f64ba" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_any_options_init" mangled-name="hst_any_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_any_options_init">
   <parameter type-id="10dbb2e6" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_any" mangled-name="hst_any" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_any">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_any_with" mangled-name="hst_any_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_any_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="72edb21f" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_any_out" mangled-name="hst_any_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_any_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_any_with_out" mangled-name="hst_any_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_any_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="72edb21f" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_all_options_init" mangled-name="hst_all_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_all_options_init">
   <parameter type-id="95b7d2f9" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_all" mangled-name="hst_all" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_all">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_all_with" mangled-name="hst_all_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_all_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="c542ba14" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_all_out" mangled-name="hst_all_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_all_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_all_with_out" mangled-name="hst_all_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_all_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="c542ba14" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_argmax_options_init" mangled-name="hst_argmax_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_argmax_options_init">
   <parameter type-id="17cd1f9c" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_argmax" mangled-name="hst_argmax" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_argmax">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_argmax_with" mangled-name="hst_argmax_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_argmax_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <parameter type-id="dff1915f" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_argmax_out" mangled-name="hst_argmax_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_argmax_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_argmax_with_out" mangled-name="hst_argmax_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_argmax_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="dff1915f" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_argmin_options_init" mangled-name="hst_argmin_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_argmin_options_init">
   <parameter type-id="f691434a" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_argmin" mangled-name="hst_argmin" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_argmin">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_argmin_with" mangled-name="hst_argmin_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_argmin_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <parameter type-id="579b2839" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_argmin_out" mangled-name="hst_argmin_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_argmin_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_argmin_with_out" mangled-name="hst_argmin_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_argmin_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="579b2839" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_max" mangled-name="hst_max" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_max">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_max_out" mangled-name="hst_max_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_max_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_max_dim_options_init" mangled-name="hst_max_dim_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_max_dim_options_init">
   <parameter type-id="6bafce89" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_max_dim" mangled-name="hst_max_dim" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_max_dim">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="75fb0e30" name="values" />
   <parameter type-id="75fb0e30" name="indices" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_max_dim_with" mangled-name="hst_max_dim_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_max_dim_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="75fb0e30" name="values" />
   <parameter type-id="75fb0e30" name="indices" />
   <parameter type-id="eb4f6fac" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_max_dim_out" mangled-name="hst_max_dim_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_max_dim_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="values" />
   <parameter type-id="b406573a" name="indices" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_max_dim_with_out" mangled-name="hst_max_dim_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_max_dim_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="values" />
   <parameter type-id="b406573a" name="indices" />
   <parameter type-id="eb4f6fac" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_max_other" mangled-name="hst_max_other" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_max_other">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_min" mangled-name="hst_min" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_min">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_min_out" mangled-name="hst_min_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_min_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_min_dim_options_init" mangled-name="hst_min_dim_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_min_dim_options_init">
   <parameter type-id="685ab3e7" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_min_dim" mangled-name="hst_min_dim" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_min_dim">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="75fb0e30" name="values" />
   <parameter type-id="75fb0e30" name="indices" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_min_dim_with" mangled-name="hst_min_dim_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_min_dim_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="75fb0e30" name="values" />
   <parameter type-id="75fb0e30" name="indices" />
   <parameter type-id="29c80a5a" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_min_dim_out" mangled-name="hst_min_dim_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_min_dim_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="values" />
   <parameter type-id="b406573a" name="indices" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_min_dim_with_out" mangled-name="hst_min_dim_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_min_dim_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="values" />
   <parameter type-id="b406573a" name="indices" />
   <parameter type-id="29c80a5a" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_min_other" mangled-name="hst_min_other" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_min_other">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_prod_options_init" mangled-name="hst_prod_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_prod_options_init">
   <parameter type-id="a776ef69" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_prod" mangled-name="hst_prod" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_prod">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_prod_with" mangled-name="hst_prod_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_prod_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="c52175b2" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_prod_out" mangled-name="hst_prod_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_prod_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_prod_with_out" mangled-name="hst_prod_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_prod_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="c52175b2" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_cumsum_options_init" mangled-name="hst_cumsum_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cumsum_options_init">
   <parameter type-id="0c6419a0" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_cumsum" mangled-name="hst_cumsum" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cumsum">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_cumsum_with" mangled-name="hst_cumsum_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cumsum_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="8d1a1333" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_cumsum_" mangled-name="hst_cumsum_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cumsum_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_cumsum_with_" mangled-name="hst_cumsum_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cumsum_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="8d1a1333" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_cumsum_out" mangled-name="hst_cumsum_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cumsum_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_cumsum_with_out" mangled-name="hst_cumsum_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cumsum_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="8d1a1333" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_var_options_init" mangled-name="hst_var_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_var_options_init">
   <parameter type-id="a3d4fc47" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_var" mangled-name="hst_var" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_var">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_var_with" mangled-name="hst_var_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_var_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="3da6d756" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_var_out" mangled-name="hst_var_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_var_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_var_with_out" mangled-name="hst_var_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_var_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="3da6d756" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_var_unbiased_options_init" mangled-name="hst_var_unbiased_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_var_unbiased_options_init">
   <parameter type-id="17d4d075" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_var_unbiased" mangled-name="hst_var_unbiased" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_var_unbiased">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_var_unbiased_with" mangled-name="hst_var_unbiased_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_var_unbiased_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="c65a93de" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_std_options_init" mangled-name="hst_std_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_std_options_init">
   <parameter type-id="284b7bbb" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_std" mangled-name="hst_std" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_std">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_std_with" mangled-name="hst_std_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_std_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="5495ec86" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_std_out" mangled-name="hst_std_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_std_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_std_with_out" mangled-name="hst_std_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_std_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="5495ec86" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_std_unbiased_options_init" mangled-name="hst_std_unbiased_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_std_unbiased_options_init">
   <parameter type-id="aa5e7d89" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_std_unbiased" mangled-name="hst_std_unbiased" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_std_unbiased">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_std_unbiased_with" mangled-name="hst_std_unbiased_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_std_unbiased_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="6e75b1ce" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_logsumexp_options_init" mangled-name="hst_logsumexp_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_logsumexp_options_init">
   <parameter type-id="4270ac98" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_logsumexp" mangled-name="hst_logsumexp" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_logsumexp">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <parameter type-id="9da381c4" name="dim_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_logsumexp_with" mangled-name="hst_logsumexp_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_logsumexp_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <parameter type-id="9da381c4" name="dim_count" />
   <parameter type-id="45292379" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_logsumexp_out" mangled-name="hst_logsumexp_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_logsumexp_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <parameter type-id="9da381c4" name="dim_count" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_logsumexp_with_out" mangled-name="hst_logsumexp_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_logsumexp_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <parameter type-id="9da381c4" name="dim_count" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="45292379" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_norm_options_init" mangled-name="hst_norm_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_norm_options_init">
   <parameter type-id="7096ad3c" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_norm" mangled-name="hst_norm" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_norm">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="a0eb0f08" name="p" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_norm_with" mangled-name="hst_norm_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_norm_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="a0eb0f08" name="p" />
   <parameter type-id="698c804b" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_norm_out" mangled-name="hst_norm_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_norm_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="a0eb0f08" name="p" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_norm_with_out" mangled-name="hst_norm_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_norm_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="a0eb0f08" name="p" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="698c804b" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_norm_options_init" mangled-name="hst_foreach_norm_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_norm_options_init">
   <parameter type-id="de86e3f1" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_foreach_norm" mangled-name="hst_foreach_norm" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_norm">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="a0eb0f08" name="ord" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_norm_with" mangled-name="hst_foreach_norm_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_norm_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="a0eb0f08" name="ord" />
   <parameter type-id="309aa0fe" name="options" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_norm_named_options_init" mangled-name="hst_norm_named_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_norm_named_options_init">
   <parameter type-id="14f898be" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_norm_named" mangled-name="hst_norm_named" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_norm_named">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="80f4b756" name="p" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_norm_named_with" mangled-name="hst_norm_named_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_norm_named_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="80f4b756" name="p" />
   <parameter type-id="10b19f25" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_normalize_options_init" mangled-name="hst_normalize_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_normalize_options_init">
   <parameter type-id="7c3508d1" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_normalize" mangled-name="hst_normalize" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_normalize">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_normalize_with" mangled-name="hst_normalize_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_normalize_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="29f35ae4" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_cosine_similarity_options_init" mangled-name="hst_cosine_similarity_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cosine_similarity_options_init">
   <parameter type-id="ad24787d" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_cosine_similarity" mangled-name="hst_cosine_similarity" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cosine_similarity">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="x1" />
   <parameter type-id="b406573a" name="x2" />
   <parameter type-id="9da381c4" name="dim" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_cosine_similarity_with" mangled-name="hst_cosine_similarity_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cosine_similarity_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="x1" />
   <parameter type-id="b406573a" name="x2" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="cc1c8ae0" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_where" mangled-name="hst_where" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_where">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="condition" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_where_out" mangled-name="hst_where_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_where_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="condition" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_where_scalar_other" mangled-name="hst_where_scalar_other" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_where_scalar_other">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="condition" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_where_scalar_self" mangled-name="hst_where_scalar_self" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_where_scalar_self">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="condition" />
   <parameter type-id="4df28a60" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_where_scalar" mangled-name="hst_where_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_where_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="condition" />
   <parameter type-id="4df28a60" name="self" />
   <parameter type-id="4df28a60" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_masked_fill" mangled-name="hst_masked_fill" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_masked_fill">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="mask" />
   <parameter type-id="4df28a60" name="value" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_masked_fill_" mangled-name="hst_masked_fill_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_masked_fill_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="mask" />
   <parameter type-id="4df28a60" name="value" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_masked_fill_tensor" mangled-name="hst_masked_fill_tensor" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_masked_fill_tensor">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="mask" />
   <parameter type-id="b406573a" name="value" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_masked_fill_tensor_" mangled-name="hst_masked_fill_tensor_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_masked_fill_tensor_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="mask" />
   <parameter type-id="b406573a" name="value" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_maximum" mangled-name="hst_maximum" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_maximum">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_maximum_" mangled-name="hst_maximum_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_maximum_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_maximum_out" mangled-name="hst_maximum_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_maximum_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_maximum" mangled-name="hst_foreach_maximum" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_maximum">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="other" />
   <parameter type-id="9da381c4" name="other_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_maximum_" mangled-name="hst_foreach_maximum_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_maximum_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="other" />
   <parameter type-id="9da381c4" name="other_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_minimum" mangled-name="hst_minimum" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_minimum">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_minimum_" mangled-name="hst_minimum_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_minimum_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_minimum_out" mangled-name="hst_minimum_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_minimum_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_minimum" mangled-name="hst_foreach_minimum" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_minimum">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="other" />
   <parameter type-id="9da381c4" name="other_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_minimum_" mangled-name="hst_foreach_minimum_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_minimum_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="other" />
   <parameter type-id="9da381c4" name="other_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_maximum_scalar" mangled-name="hst_foreach_maximum_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_maximum_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="4df28a60" name="scalar" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_maximum_scalar_" mangled-name="hst_foreach_maximum_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_maximum_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="4df28a60" name="scalar" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_maximum_scalar_list" mangled-name="hst_foreach_maximum_scalar_list" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_maximum_scalar_list">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="536c180e" name="scalars" />
   <parameter type-id="9da381c4" name="scalars_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_maximum_scalar_list_" mangled-name="hst_foreach_maximum_scalar_list_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_maximum_scalar_list_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="536c180e" name="scalars" />
   <parameter type-id="9da381c4" name="scalars_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_minimum_scalar" mangled-name="hst_foreach_minimum_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_minimum_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="4df28a60" name="scalar" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_minimum_scalar_" mangled-name="hst_foreach_minimum_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_minimum_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="4df28a60" name="scalar" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_minimum_scalar_list" mangled-name="hst_foreach_minimum_scalar_list" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_minimum_scalar_list">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="536c180e" name="scalars" />
   <parameter type-id="9da381c4" name="scalars_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_minimum_scalar_list_" mangled-name="hst_foreach_minimum_scalar_list_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_minimum_scalar_list_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="536c180e" name="scalars" />
   <parameter type-id="9da381c4" name="scalars_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_clamp" mangled-name="hst_clamp" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clamp">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="536c180e" name="min" />
   <parameter type-id="536c180e" name="max" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_clamp_" mangled-name="hst_clamp_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clamp_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="536c180e" name="min" />
   <parameter type-id="536c180e" name="max" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_clamp_out" mangled-name="hst_clamp_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clamp_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="536c180e" name="min" />
   <parameter type-id="536c180e" name="max" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_clamp_tensor" mangled-name="hst_clamp_tensor" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clamp_tensor">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="min" />
   <parameter type-id="b406573a" name="max" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_clamp_tensor_" mangled-name="hst_clamp_tensor_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clamp_tensor_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="min" />
   <parameter type-id="b406573a" name="max" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_clamp_tensor_out" mangled-name="hst_clamp_tensor_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clamp_tensor_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="min" />
   <parameter type-id="b406573a" name="max" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_clamp_min" mangled-name="hst_clamp_min" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clamp_min">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="min" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_clamp_min_" mangled-name="hst_clamp_min_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clamp_min_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="min" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_clamp_min_out" mangled-name="hst_clamp_min_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clamp_min_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="min" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_clamp_min_scalar" mangled-name="hst_foreach_clamp_min_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_clamp_min_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="4df28a60" name="scalar" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_clamp_min_scalar_" mangled-name="hst_foreach_clamp_min_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_clamp_min_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="4df28a60" name="scalar" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_clamp_min_scalar_list" mangled-name="hst_foreach_clamp_min_scalar_list" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_clamp_min_scalar_list">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="536c180e" name="scalars" />
   <parameter type-id="9da381c4" name="scalars_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_clamp_min_scalar_list_" mangled-name="hst_foreach_clamp_min_scalar_list_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_clamp_min_scalar_list_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="536c180e" name="scalars" />
   <parameter type-id="9da381c4" name="scalars_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_clamp_min_tensor" mangled-name="hst_clamp_min_tensor" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clamp_min_tensor">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="min" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_clamp_min_tensor_" mangled-name="hst_clamp_min_tensor_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clamp_min_tensor_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="min" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_clamp_min_tensor_out" mangled-name="hst_clamp_min_tensor_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clamp_min_tensor_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="min" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_clamp_min" mangled-name="hst_foreach_clamp_min" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_clamp_min">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="other" />
   <parameter type-id="9da381c4" name="other_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_clamp_min_" mangled-name="hst_foreach_clamp_min_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_clamp_min_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="other" />
   <parameter type-id="9da381c4" name="other_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_clamp_max" mangled-name="hst_clamp_max" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clamp_max">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="max" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_clamp_max_" mangled-name="hst_clamp_max_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clamp_max_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="max" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_clamp_max_out" mangled-name="hst_clamp_max_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clamp_max_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="4df28a60" name="max" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_clamp_max_scalar" mangled-name="hst_foreach_clamp_max_scalar" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_clamp_max_scalar">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="4df28a60" name="scalar" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_clamp_max_scalar_" mangled-name="hst_foreach_clamp_max_scalar_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_clamp_max_scalar_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="4df28a60" name="scalar" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_clamp_max_scalar_list" mangled-name="hst_foreach_clamp_max_scalar_list" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_clamp_max_scalar_list">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="536c180e" name="scalars" />
   <parameter type-id="9da381c4" name="scalars_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_clamp_max_scalar_list_" mangled-name="hst_foreach_clamp_max_scalar_list_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_clamp_max_scalar_list_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="536c180e" name="scalars" />
   <parameter type-id="9da381c4" name="scalars_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_clamp_max_tensor" mangled-name="hst_clamp_max_tensor" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clamp_max_tensor">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="max" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_clamp_max_tensor_" mangled-name="hst_clamp_max_tensor_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clamp_max_tensor_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="max" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_clamp_max_tensor_out" mangled-name="hst_clamp_max_tensor_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_clamp_max_tensor_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="max" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_clamp_max" mangled-name="hst_foreach_clamp_max" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_clamp_max">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="other" />
   <parameter type-id="9da381c4" name="other_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_clamp_max_" mangled-name="hst_foreach_clamp_max_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_clamp_max_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <parameter type-id="996c13fd" name="other" />
   <parameter type-id="9da381c4" name="other_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_softmax_options_init" mangled-name="hst_softmax_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_softmax_options_init">
   <parameter type-id="87083802" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_softmax" mangled-name="hst_softmax" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_softmax">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_softmax_with" mangled-name="hst_softmax_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_softmax_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="15062993" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_softmax_out" mangled-name="hst_softmax_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_softmax_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_softmax_with_out" mangled-name="hst_softmax_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_softmax_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="15062993" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_log_softmax_options_init" mangled-name="hst_log_softmax_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_log_softmax_options_init">
   <parameter type-id="eec22935" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_log_softmax" mangled-name="hst_log_softmax" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_log_softmax">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_log_softmax_with" mangled-name="hst_log_softmax_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_log_softmax_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="1f3421f4" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_log_softmax_out" mangled-name="hst_log_softmax_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_log_softmax_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_log_softmax_with_out" mangled-name="hst_log_softmax_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_log_softmax_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="1f3421f4" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sort_options_init" mangled-name="hst_sort_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sort_options_init">
   <parameter type-id="bab119fa" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_sort" mangled-name="hst_sort" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sort">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="c894953d" name="descending" />
   <parameter type-id="75fb0e30" name="values" />
   <parameter type-id="75fb0e30" name="indices" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sort_with" mangled-name="hst_sort_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sort_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="c894953d" name="descending" />
   <parameter type-id="75fb0e30" name="values" />
   <parameter type-id="75fb0e30" name="indices" />
   <parameter type-id="d508532d" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sort_out" mangled-name="hst_sort_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sort_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="c894953d" name="descending" />
   <parameter type-id="b406573a" name="values" />
   <parameter type-id="b406573a" name="indices" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sort_with_out" mangled-name="hst_sort_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sort_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="c894953d" name="descending" />
   <parameter type-id="b406573a" name="values" />
   <parameter type-id="b406573a" name="indices" />
   <parameter type-id="d508532d" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_argsort_options_init" mangled-name="hst_argsort_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_argsort_options_init">
   <parameter type-id="a511ac3c" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_argsort" mangled-name="hst_argsort" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_argsort">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="c894953d" name="descending" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_argsort_with" mangled-name="hst_argsort_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_argsort_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="c894953d" name="descending" />
   <parameter type-id="16259809" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_topk_options_init" mangled-name="hst_topk_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_topk_options_init">
   <parameter type-id="81d18f9e" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_topk" mangled-name="hst_topk" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_topk">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="k" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="75fb0e30" name="values" />
   <parameter type-id="75fb0e30" name="indices" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_topk_with" mangled-name="hst_topk_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_topk_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="k" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="75fb0e30" name="values" />
   <parameter type-id="75fb0e30" name="indices" />
   <parameter type-id="ceb00ef1" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_topk_out" mangled-name="hst_topk_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_topk_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="k" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="values" />
   <parameter type-id="b406573a" name="indices" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_topk_with_out" mangled-name="hst_topk_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_topk_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="k" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="b406573a" name="values" />
   <parameter type-id="b406573a" name="indices" />
   <parameter type-id="ceb00ef1" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_embedding_bag_options_init" mangled-name="hst_embedding_bag_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_embedding_bag_options_init">
   <parameter type-id="0dbc1834" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_embedding_bag" mangled-name="hst_embedding_bag" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_embedding_bag">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="offsets" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_embedding_bag_with" mangled-name="hst_embedding_bag_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_embedding_bag_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="offsets" />
   <parameter type-id="d2c18a81" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_embedding_bag_adagrad_options_init" mangled-name="hst_embedding_bag_adagrad_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_embedding_bag_adagrad_options_init">
   <parameter type-id="ea14f0a1" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_embedding_bag_adagrad_" mangled-name="hst_embedding_bag_adagrad_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_embedding_bag_adagrad_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="moment" />
   <parameter type-id="b406573a" name="gradient" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="offsets" />
   <parameter type-id="a0eb0f08" name="lr" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_embedding_bag_adagrad_with_" mangled-name="hst_embedding_bag_adagrad_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_embedding_bag_adagrad_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="weight" />
   <parameter type-id="b406573a" name="moment" />
   <parameter type-id="b406573a" name="gradient" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="b406573a" name="offsets" />
   <parameter type-id="a0eb0f08" name="lr" />
   <parameter type-id="da126738" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_record_stream" mangled-name="hst_record_stream" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_record_stream">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="528c8a0d" name="stream" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_neg" mangled-name="hst_neg" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_neg">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_neg_" mangled-name="hst_neg_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_neg_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_neg_out" mangled-name="hst_neg_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_neg_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_neg" mangled-name="hst_foreach_neg" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_neg">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_neg_" mangled-name="hst_foreach_neg_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_neg_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_abs" mangled-name="hst_abs" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_abs">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_abs_" mangled-name="hst_abs_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_abs_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_abs_out" mangled-name="hst_abs_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_abs_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_abs" mangled-name="hst_foreach_abs" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_abs">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_abs_" mangled-name="hst_foreach_abs_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_abs_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sign" mangled-name="hst_sign" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sign">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_sign_" mangled-name="hst_sign_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sign_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sign_out" mangled-name="hst_sign_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sign_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_sign" mangled-name="hst_foreach_sign" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_sign">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_sign_" mangled-name="hst_foreach_sign_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_sign_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_square" mangled-name="hst_square" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_square">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_square_" mangled-name="hst_square_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_square_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_square_out" mangled-name="hst_square_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_square_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_square" mangled-name="hst_foreach_square" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_square">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_square_" mangled-name="hst_foreach_square_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_square_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sqrt" mangled-name="hst_sqrt" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sqrt">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_sqrt_" mangled-name="hst_sqrt_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sqrt_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sqrt_out" mangled-name="hst_sqrt_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sqrt_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_sqrt" mangled-name="hst_foreach_sqrt" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_sqrt">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_sqrt_" mangled-name="hst_foreach_sqrt_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_sqrt_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_rsqrt" mangled-name="hst_rsqrt" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_rsqrt">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_rsqrt_" mangled-name="hst_rsqrt_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_rsqrt_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_rsqrt_out" mangled-name="hst_rsqrt_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_rsqrt_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_rsqrt" mangled-name="hst_foreach_rsqrt" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_rsqrt">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_rsqrt_" mangled-name="hst_foreach_rsqrt_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_rsqrt_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_reciprocal" mangled-name="hst_reciprocal" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_reciprocal">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_reciprocal_" mangled-name="hst_reciprocal_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_reciprocal_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_reciprocal_out" mangled-name="hst_reciprocal_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_reciprocal_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_reciprocal" mangled-name="hst_foreach_reciprocal" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_reciprocal">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_reciprocal_" mangled-name="hst_foreach_reciprocal_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_reciprocal_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_exp" mangled-name="hst_exp" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_exp">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_exp_" mangled-name="hst_exp_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_exp_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_exp_out" mangled-name="hst_exp_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_exp_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_exp" mangled-name="hst_foreach_exp" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_exp">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_exp_" mangled-name="hst_foreach_exp_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_exp_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_exp2" mangled-name="hst_exp2" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_exp2">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_exp2_" mangled-name="hst_exp2_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_exp2_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_exp2_out" mangled-name="hst_exp2_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_exp2_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_exp2" mangled-name="hst_foreach_exp2" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_exp2">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_exp2_" mangled-name="hst_foreach_exp2_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_exp2_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_expm1" mangled-name="hst_expm1" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_expm1">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_expm1_" mangled-name="hst_expm1_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_expm1_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_expm1_out" mangled-name="hst_expm1_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_expm1_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_expm1" mangled-name="hst_foreach_expm1" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_expm1">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_expm1_" mangled-name="hst_foreach_expm1_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_expm1_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_log" mangled-name="hst_log" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_log">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_log_" mangled-name="hst_log_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_log_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_log_out" mangled-name="hst_log_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_log_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_log" mangled-name="hst_foreach_log" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_log">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_log_" mangled-name="hst_foreach_log_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_log_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_log2" mangled-name="hst_log2" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_log2">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_log2_" mangled-name="hst_log2_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_log2_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_log2_out" mangled-name="hst_log2_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_log2_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_log2" mangled-name="hst_foreach_log2" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_log2">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_log2_" mangled-name="hst_foreach_log2_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_log2_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_log10" mangled-name="hst_log10" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_log10">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_log10_" mangled-name="hst_log10_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_log10_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_log10_out" mangled-name="hst_log10_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_log10_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_log10" mangled-name="hst_foreach_log10" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_log10">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_log10_" mangled-name="hst_foreach_log10_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_log10_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_log1p" mangled-name="hst_log1p" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_log1p">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_log1p_" mangled-name="hst_log1p_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_log1p_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_log1p_out" mangled-name="hst_log1p_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_log1p_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_log1p" mangled-name="hst_foreach_log1p" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_log1p">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_log1p_" mangled-name="hst_foreach_log1p_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_log1p_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sin" mangled-name="hst_sin" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sin">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_sin_" mangled-name="hst_sin_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sin_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sin_out" mangled-name="hst_sin_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sin_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_sin" mangled-name="hst_foreach_sin" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_sin">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_sin_" mangled-name="hst_foreach_sin_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_sin_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_cos" mangled-name="hst_cos" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cos">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_cos_" mangled-name="hst_cos_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cos_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_cos_out" mangled-name="hst_cos_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cos_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_cos" mangled-name="hst_foreach_cos" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_cos">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_cos_" mangled-name="hst_foreach_cos_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_cos_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_tan" mangled-name="hst_tan" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tan">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_tan_" mangled-name="hst_tan_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tan_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_tan_out" mangled-name="hst_tan_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_tan_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_tan" mangled-name="hst_foreach_tan" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_tan">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_tan_" mangled-name="hst_foreach_tan_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_tan_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_atan" mangled-name="hst_atan" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_atan">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_atan_" mangled-name="hst_atan_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_atan_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_atan_out" mangled-name="hst_atan_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_atan_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_atan" mangled-name="hst_foreach_atan" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_atan">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_atan_" mangled-name="hst_foreach_atan_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_atan_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_asin" mangled-name="hst_asin" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_asin">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_asin_" mangled-name="hst_asin_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_asin_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_asin_out" mangled-name="hst_asin_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_asin_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_asin" mangled-name="hst_foreach_asin" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_asin">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_asin_" mangled-name="hst_foreach_asin_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_asin_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_acos" mangled-name="hst_acos" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_acos">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_acos_" mangled-name="hst_acos_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_acos_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_acos_out" mangled-name="hst_acos_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_acos_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_acos" mangled-name="hst_foreach_acos" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_acos">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_acos_" mangled-name="hst_foreach_acos_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_acos_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sinh" mangled-name="hst_sinh" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sinh">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_sinh_" mangled-name="hst_sinh_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sinh_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_sinh_out" mangled-name="hst_sinh_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_sinh_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_sinh" mangled-name="hst_foreach_sinh" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_sinh">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_sinh_" mangled-name="hst_foreach_sinh_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_sinh_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_cosh" mangled-name="hst_cosh" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cosh">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_cosh_" mangled-name="hst_cosh_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cosh_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_cosh_out" mangled-name="hst_cosh_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_cosh_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_cosh" mangled-name="hst_foreach_cosh" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_cosh">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_cosh_" mangled-name="hst_foreach_cosh_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_cosh_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_erf" mangled-name="hst_erf" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_erf">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_erf_" mangled-name="hst_erf_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_erf_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_erf_out" mangled-name="hst_erf_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_erf_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_erf" mangled-name="hst_foreach_erf" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_erf">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_erf_" mangled-name="hst_foreach_erf_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_erf_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_floor" mangled-name="hst_floor" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_floor">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_floor_" mangled-name="hst_floor_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_floor_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_floor_out" mangled-name="hst_floor_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_floor_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_floor" mangled-name="hst_foreach_floor" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_floor">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_floor_" mangled-name="hst_foreach_floor_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_floor_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_ceil" mangled-name="hst_ceil" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ceil">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_ceil_" mangled-name="hst_ceil_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ceil_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_ceil_out" mangled-name="hst_ceil_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_ceil_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_ceil" mangled-name="hst_foreach_ceil" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_ceil">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_ceil_" mangled-name="hst_foreach_ceil_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_ceil_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_round" mangled-name="hst_round" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_round">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_round_" mangled-name="hst_round_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_round_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_round_out" mangled-name="hst_round_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_round_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_round" mangled-name="hst_foreach_round" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_round">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_round_" mangled-name="hst_foreach_round_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_round_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_round_decimals" mangled-name="hst_round_decimals" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_round_decimals">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="decimals" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_round_decimals_" mangled-name="hst_round_decimals_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_round_decimals_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="decimals" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_round_decimals_out" mangled-name="hst_round_decimals_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_round_decimals_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="decimals" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_trunc" mangled-name="hst_trunc" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_trunc">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_trunc_" mangled-name="hst_trunc_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_trunc_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_trunc_out" mangled-name="hst_trunc_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_trunc_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_foreach_trunc" mangled-name="hst_foreach_trunc" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_trunc">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_foreach_trunc_" mangled-name="hst_foreach_trunc_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_foreach_trunc_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="996c13fd" name="self" />
   <parameter type-id="9da381c4" name="self_count" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_nan_to_num_options_init" mangled-name="hst_nan_to_num_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nan_to_num_options_init">
   <parameter type-id="4d342416" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_nan_to_num" mangled-name="hst_nan_to_num" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nan_to_num">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_nan_to_num_with" mangled-name="hst_nan_to_num_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nan_to_num_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="d53efb15" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_nan_to_num_" mangled-name="hst_nan_to_num_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nan_to_num_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_nan_to_num_with_" mangled-name="hst_nan_to_num_with_" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nan_to_num_with_">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="d53efb15" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_nan_to_num_out" mangled-name="hst_nan_to_num_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nan_to_num_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_nan_to_num_with_out" mangled-name="hst_nan_to_num_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_nan_to_num_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="d53efb15" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_interpolate_options_init" mangled-name="hst_interpolate_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_interpolate_options_init">
   <parameter type-id="133d0355" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_interpolate" mangled-name="hst_interpolate" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_interpolate">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_interpolate_with" mangled-name="hst_interpolate_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_interpolate_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <parameter type-id="f63620d8" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_interpolate_evenly_options_init" mangled-name="hst_interpolate_evenly_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_interpolate_evenly_options_init">
   <parameter type-id="3d14690b" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_interpolate_evenly" mangled-name="hst_interpolate_evenly" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_interpolate_evenly">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="a6370261" name="scale_factor" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_interpolate_evenly_with" mangled-name="hst_interpolate_evenly_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_interpolate_evenly_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="input" />
   <parameter type-id="a6370261" name="scale_factor" />
   <parameter type-id="194d7bcc" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_upsample_nearest1d_options_init" mangled-name="hst_upsample_nearest1d_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_nearest1d_options_init">
   <parameter type-id="eb874f8f" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_upsample_nearest1d" mangled-name="hst_upsample_nearest1d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_nearest1d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_upsample_nearest1d_with" mangled-name="hst_upsample_nearest1d_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_nearest1d_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="44ec8500" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_upsample_nearest1d_out" mangled-name="hst_upsample_nearest1d_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_nearest1d_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_upsample_nearest1d_with_out" mangled-name="hst_upsample_nearest1d_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_nearest1d_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="44ec8500" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_upsample_nearest1d_backward_options_init" mangled-name="hst_upsample_nearest1d_backward_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_nearest1d_backward_options_init">
   <parameter type-id="e3464a57" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_upsample_nearest1d_backward" mangled-name="hst_upsample_nearest1d_backward" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_nearest1d_backward">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="grad_output" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="505bed1a" name="input_size" />
   <parameter type-id="9da381c4" name="input_size_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_upsample_nearest1d_backward_with" mangled-name="hst_upsample_nearest1d_backward_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_nearest1d_backward_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="grad_output" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="505bed1a" name="input_size" />
   <parameter type-id="9da381c4" name="input_size_count" />
   <parameter type-id="76651fa6" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_upsample_nearest1d_backward_out" mangled-name="hst_upsample_nearest1d_backward_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_nearest1d_backward_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="grad_output" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="505bed1a" name="input_size" />
   <parameter type-id="9da381c4" name="input_size_count" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_upsample_nearest1d_backward_with_out" mangled-name="hst_upsample_nearest1d_backward_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_nearest1d_backward_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="grad_output" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="505bed1a" name="input_size" />
   <parameter type-id="9da381c4" name="input_size_count" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="76651fa6" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_upsample_nearest2d_options_init" mangled-name="hst_upsample_nearest2d_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_nearest2d_options_init">
   <parameter type-id="8c7b224e" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_upsample_nearest2d" mangled-name="hst_upsample_nearest2d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_nearest2d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_upsample_nearest2d_with" mangled-name="hst_upsample_nearest2d_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_nearest2d_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="daa95b8d" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_upsample_nearest2d_out" mangled-name="hst_upsample_nearest2d_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_nearest2d_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_upsample_nearest2d_with_out" mangled-name="hst_upsample_nearest2d_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_nearest2d_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="daa95b8d" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_upsample_nearest2d_backward_options_init" mangled-name="hst_upsample_nearest2d_backward_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_nearest2d_backward_options_init">
   <parameter type-id="f461bf18" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_upsample_nearest2d_backward" mangled-name="hst_upsample_nearest2d_backward" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_nearest2d_backward">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="grad_output" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="505bed1a" name="input_size" />
   <parameter type-id="9da381c4" name="input_size_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_upsample_nearest2d_backward_with" mangled-name="hst_upsample_nearest2d_backward_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_nearest2d_backward_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="grad_output" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="505bed1a" name="input_size" />
   <parameter type-id="9da381c4" name="input_size_count" />
   <parameter type-id="af1c2c79" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_upsample_nearest2d_backward_out" mangled-name="hst_upsample_nearest2d_backward_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_nearest2d_backward_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="grad_output" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="505bed1a" name="input_size" />
   <parameter type-id="9da381c4" name="input_size_count" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_upsample_nearest2d_backward_with_out" mangled-name="hst_upsample_nearest2d_backward_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_nearest2d_backward_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="grad_output" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="505bed1a" name="input_size" />
   <parameter type-id="9da381c4" name="input_size_count" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="af1c2c79" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_upsample_bilinear2d_options_init" mangled-name="hst_upsample_bilinear2d_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_bilinear2d_options_init">
   <parameter type-id="e423488e" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_upsample_bilinear2d" mangled-name="hst_upsample_bilinear2d" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_bilinear2d">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="c894953d" name="align_corners" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_upsample_bilinear2d_with" mangled-name="hst_upsample_bilinear2d_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_bilinear2d_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="c894953d" name="align_corners" />
   <parameter type-id="b42238c3" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_upsample_bilinear2d_out" mangled-name="hst_upsample_bilinear2d_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_bilinear2d_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="c894953d" name="align_corners" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_upsample_bilinear2d_with_out" mangled-name="hst_upsample_bilinear2d_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_bilinear2d_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="c894953d" name="align_corners" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="b42238c3" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_upsample_bilinear2d_backward_options_init" mangled-name="hst_upsample_bilinear2d_backward_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_bilinear2d_backward_options_init">
   <parameter type-id="1f0fc058" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_upsample_bilinear2d_backward" mangled-name="hst_upsample_bilinear2d_backward" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_bilinear2d_backward">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="grad_output" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="505bed1a" name="input_size" />
   <parameter type-id="9da381c4" name="input_size_count" />
   <parameter type-id="c894953d" name="align_corners" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_upsample_bilinear2d_backward_with" mangled-name="hst_upsample_bilinear2d_backward_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_bilinear2d_backward_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="grad_output" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="505bed1a" name="input_size" />
   <parameter type-id="9da381c4" name="input_size_count" />
   <parameter type-id="c894953d" name="align_corners" />
   <parameter type-id="654a2c9b" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_upsample_bilinear2d_backward_out" mangled-name="hst_upsample_bilinear2d_backward_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_bilinear2d_backward_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="grad_output" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="505bed1a" name="input_size" />
   <parameter type-id="9da381c4" name="input_size_count" />
   <parameter type-id="c894953d" name="align_corners" />
   <parameter type-id="b406573a" name="out" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_upsample_bilinear2d_backward_with_out" mangled-name="hst_upsample_bilinear2d_backward_with_out" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_upsample_bilinear2d_backward_with_out">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="grad_output" />
   <parameter type-id="505bed1a" name="output_size" />
   <parameter type-id="9da381c4" name="output_size_count" />
   <parameter type-id="505bed1a" name="input_size" />
   <parameter type-id="9da381c4" name="input_size_count" />
   <parameter type-id="c894953d" name="align_corners" />
   <parameter type-id="b406573a" name="out" />
   <parameter type-id="654a2c9b" name="options" />
   <return type-id="aa2938f6" />
  </function-decl>
  <function-decl name="hst_view" mangled-name="hst_view" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_view">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_reshape" mangled-name="hst_reshape" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_reshape">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="shape" />
   <parameter type-id="9da381c4" name="shape_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_flatten_options_init" mangled-name="hst_flatten_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_flatten_options_init">
   <parameter type-id="f3cc56a2" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_flatten" mangled-name="hst_flatten" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_flatten">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="start_dim" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_flatten_with" mangled-name="hst_flatten_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_flatten_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="start_dim" />
   <parameter type-id="a7803c83" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_unflatten" mangled-name="hst_unflatten" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_unflatten">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="505bed1a" name="sizes" />
   <parameter type-id="9da381c4" name="sizes_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_squeeze" mangled-name="hst_squeeze" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_squeeze">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dim" />
   <parameter type-id="9da381c4" name="dim_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_unsqueeze" mangled-name="hst_unsqueeze" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_unsqueeze">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_view_as" mangled-name="hst_view_as" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_view_as">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_reshape_as" mangled-name="hst_reshape_as" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_reshape_as">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_permute" mangled-name="hst_permute" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_permute">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="dims" />
   <parameter type-id="9da381c4" name="dims_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_movedim" mangled-name="hst_movedim" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_movedim">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="source" />
   <parameter type-id="9da381c4" name="source_count" />
   <parameter type-id="505bed1a" name="destination" />
   <parameter type-id="9da381c4" name="destination_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_t" mangled-name="hst_t" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_t">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_transpose" mangled-name="hst_transpose" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_transpose">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim0" />
   <parameter type-id="9da381c4" name="dim1" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_expand" mangled-name="hst_expand" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_expand">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="size" />
   <parameter type-id="9da381c4" name="size_count" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_expand_as" mangled-name="hst_expand_as" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_expand_as">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="b406573a" name="other" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_narrow" mangled-name="hst_narrow" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_narrow">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="9da381c4" name="start" />
   <parameter type-id="9da381c4" name="length" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_select" mangled-name="hst_select" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_select">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="9da381c4" name="index" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_slice" mangled-name="hst_slice" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_slice">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <parameter type-id="505bed1a" name="start" />
   <parameter type-id="505bed1a" name="end" />
   <parameter type-id="9da381c4" name="step" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_diagonal_options_init" mangled-name="hst_diagonal_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_diagonal_options_init">
   <parameter type-id="dc30e8b3" name="options" />
   <parameter type-id="b59d7dce" name="size" />
   <return type-id="48b5725f" />
  </function-decl>
  <function-decl name="hst_diagonal" mangled-name="hst_diagonal" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_diagonal">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_diagonal_with" mangled-name="hst_diagonal_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_diagonal_with">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="0cc6c010" name="options" />
   <return type-id="b406573a" />
  </function-decl>
  <function-decl name="hst_split" mangled-name="hst_split" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_split">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="split_size" />
   <parameter type-id="9da381c4" name="dim" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_split_sizes" mangled-name="hst_split_sizes" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_split_sizes">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="505bed1a" name="split_size" />
   <parameter type-id="9da381c4" name="split_size_count" />
   <parameter type-id="9da381c4" name="dim" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_chunk" mangled-name="hst_chunk" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_chunk">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="chunks" />
   <parameter type-id="9da381c4" name="dim" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_unbind" mangled-name="hst_unbind" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_unbind">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <parameter type-id="9da381c4" name="dim" />
   <return type-id="93edcac1" />
  </function-decl>
  <function-decl name="hst_detach" mangled-name="hst_detach" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="hst_detach">
   <parameter type-id="c5e3188c" name="c" />
   <parameter type-id="b406573a" name="self" />
   <return type-id="b406573a" />
  </function-decl>
 </abi-instr>
</abi-corpus>
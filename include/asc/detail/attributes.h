//===- attributes.h - The attributes, without the plugin ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Editors and host compilers read `[[asc::kernel]]` too, and should not warn.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DETAIL_ATTRIBUTES_H
#define ASC_DETAIL_ATTRIBUTES_H

#if __has_cpp_attribute(asc_plugin_is_loaded)
#pragma asc_start_headers
#elif defined(__clang__)
// Clang cannot be told to ignore just one namespace.
#pragma clang diagnostic ignored "-Wunknown-attributes"
#elif __GNUC__ >= 12
#pragma GCC diagnostic ignored_attributes "asc::"
#endif

/// What the plugin makes of `[[asc::name]]`, for Ascend C's keywords.
#ifdef __clang__
#define ASC_DETAIL_TAG(name) __attribute__((annotate("asc." #name)))
#else
#define ASC_DETAIL_TAG(name)
#endif

#endif // ASC_DETAIL_ATTRIBUTES_H

/* Linkage and version of libaivsim. */
#ifndef AIVSIM_API_H
#define AIVSIM_API_H

#define AIV_VERSION "0.1.0"

#ifdef __cplusplus
#define AIV_API extern "C" __attribute__((visibility("default")))
#else
#define AIV_API __attribute__((visibility("default")))
#endif

#define AIV_PRINTF_LIKE(at, first) __attribute__((format(printf, at, first)))

#endif

import { isGrpcServiceError } from '@temporalio/client';

export const GRPC = { invalidArgument: 3, permissionDenied: 7, unimplemented: 12 };

/** The gRPC status behind an error of Temporal's client, or -1. */
export function grpcCode(error: unknown): number {
  if (isGrpcServiceError(error)) return error.code;
  return error instanceof Error ? grpcCode(error.cause) : -1;
}

/** A deadline that passed, exhausted resources, an internal error, or no service: as when Temporal's disk is full. */
export const isTemporalOutage = (error: unknown): boolean => [4, 8, 13, 14].includes(grpcCode(error));

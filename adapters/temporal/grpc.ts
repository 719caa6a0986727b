import { isGrpcServiceError } from '@temporalio/client';

export const GRPC = { invalidArgument: 3, permissionDenied: 7, unimplemented: 12 };

/** The gRPC status behind an error of Temporal's client, or -1. */
export function grpcCode(error: unknown): number {
  if (isGrpcServiceError(error)) return error.code;
  return error instanceof Error ? grpcCode(error.cause) : -1;
}

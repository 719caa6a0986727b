import protobuf from 'protobufjs';
import { Refusal } from '../../domain/errors.js';

/** The fields of OTLP that we read and write, by their numbers on the wire. The decoder skips the others. */
const { root } = protobuf.parse(`
  syntax = "proto3";
  message Request { repeated ResourceLogs resourceLogs = 1; }
  message ResourceLogs { Resource resource = 1; repeated ScopeLogs scopeLogs = 2; }
  message Resource { repeated Pair attributes = 1; }
  message ScopeLogs { repeated Record logRecords = 2; }
  message Record {
    fixed64 timeUnixNano = 1;
    int32 severityNumber = 2;
    string severityText = 3;
    Value body = 5;
    repeated Pair attributes = 6;
    fixed64 observedTimeUnixNano = 11;
    string eventName = 12;
  }
  message Pair { string key = 1; Value value = 2; }
  message Value {
    oneof value {
      string stringValue = 1;
      bool boolValue = 2;
      int64 intValue = 3;
      double doubleValue = 4;
      Values arrayValue = 5;
      Pairs kvlistValue = 6;
    }
  }
  message Values { repeated Value values = 1; }
  message Pairs { repeated Pair values = 1; }
  message Response { PartialSuccess partialSuccess = 1; }
  message PartialSuccess { int64 rejectedLogRecords = 1; string errorMessage = 2; }
  message Status { string message = 2; }
`);

/** The request as OTLP's JSON would spell it. */
export function decodeRequest(body: Uint8Array): unknown {
  const type = root.lookupType('Request');
  try {
    return type.toObject(type.decode(body), { longs: String });
  } catch {
    throw new Refusal('INVALID', 'The body is not an OTLP ExportLogsServiceRequest in protobuf.');
  }
}

export function encodeResponse(reply: object): Buffer {
  return Buffer.from(root.lookupType('Response').encode(reply).finish());
}

export function encodeStatus(message: string): Buffer {
  return Buffer.from(root.lookupType('Status').encode({ message }).finish());
}

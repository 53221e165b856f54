/** The interfaces of the standard library that other code can implement, by package. From the `api/` lists of Go 1.26. */
const NAMES = {
  "archive/tar": "FileInfoNames",
  "compress/flate": "Reader Resetter",
  "compress/zlib": "Resetter",
  "container/heap": "Interface",
  context: "Context",
  crypto: "Decapsulator Decrypter Encapsulator MessageSigner Signer SignerOpts",
  "crypto/cipher": "AEAD Block BlockMode Stream",
  "crypto/ecdh": "KeyExchanger",
  "crypto/elliptic": "Curve",
  "crypto/tls": "ClientSessionCache",
  "database/sql": "Result Scanner",
  "database/sql/driver": `ColumnConverter Conn ConnBeginTx ConnPrepareContext Connector Driver DriverContext Execer
    ExecerContext NamedValueChecker Pinger Queryer QueryerContext Result Rows
    RowsColumnTypeDatabaseTypeName RowsColumnTypeLength RowsColumnTypeNullable
    RowsColumnTypePrecisionScale RowsColumnTypeScanType RowsNextResultSet SessionResetter Stmt
    StmtExecContext StmtQueryContext Tx Validator ValueConverter Valuer`,
  encoding: `BinaryAppender BinaryMarshaler BinaryUnmarshaler TextAppender TextMarshaler
    TextUnmarshaler`,
  "encoding/binary": "AppendByteOrder ByteOrder",
  "encoding/gob": "GobDecoder GobEncoder",
  "encoding/json": "Marshaler Unmarshaler",
  "encoding/xml": "Marshaler MarshalerAttr TokenReader Unmarshaler UnmarshalerAttr",
  expvar: "Var",
  flag: "Getter Value",
  fmt: "Formatter GoStringer ScanState Scanner State Stringer",
  "go/ast": "Visitor",
  "go/types": "Importer ImporterFrom Sizes",
  hash: "Cloner Hash Hash32 Hash64 XOF",
  image: "Image PalettedImage RGBA64Image",
  "image/color": "Color Model",
  "image/draw": "Drawer Image Quantizer RGBA64Image",
  "image/jpeg": "Reader",
  "image/png": "EncoderBufferPool",
  io: `ByteReader ByteScanner ByteWriter Closer ReadCloser ReadSeekCloser ReadSeeker
    ReadWriteCloser ReadWriteSeeker ReadWriter Reader ReaderAt ReaderFrom RuneReader
    RuneScanner Seeker StringWriter WriteCloser WriteSeeker Writer WriterAt WriterTo`,
  "io/fs": "DirEntry FS File FileInfo GlobFS ReadDirFS ReadDirFile ReadFileFS ReadLinkFS StatFS SubFS",
  "log/slog": "Handler Leveler LogValuer",
  "math/rand": "Source Source64",
  "math/rand/v2": "Source",
  "mime/multipart": "File",
  net: "Addr Conn Error Listener PacketConn",
  "net/http": `CloseNotifier CookieJar File FileSystem Flusher Handler Hijacker Pusher ResponseWriter
    RoundTripper`,
  "net/http/cookiejar": "PublicSuffixList",
  "net/http/httputil": "BufferPool",
  "net/rpc": "ClientCodec ServerCodec",
  "net/smtp": "Auth",
  os: "FileInfo Signal",
  runtime: "Error",
  sort: "Interface",
  sync: "Locker",
  syscall: "Conn RawConn",
  "testing/quick": "Generator",
};

export const STANDARD_INTERFACES = new Map(Object.entries(NAMES).map(([path, names]) => [path, names.split(/\s+/)]));

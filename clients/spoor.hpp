// Sends a game's trace to `spoor listen`, or writes it to a file for `spoor import`.
// One header, C++17, no exceptions. On Windows, link ws2_32.
//
//   spoor::Trace trace;
//   trace.connect();
//   trace.settings(spoor::Object().set("preset", "unreal"));
//   trace.write(spoor::line(seconds, "guard-1", x, y, z).set("state", "patrol").set("moving", true));
//   trace.flush();  // once a frame
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <locale>
#include <sstream>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <cerrno>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

namespace spoor {

// A JSON object: a line, a candidate, an event or a shape.
class Object {
 public:
  // A value is a number, a bool, a string, an Object, or a std::vector of any of these.
  template <typename Value>
  Object& set(std::string_view name, const Value& value) {
    if (!members_.empty()) members_ += ',';
    append(name);
    members_ += ':';
    append(value);
    return *this;
  }

  std::string json() const { return '{' + members_ + '}'; }

 private:
  void append(const Object& object) { members_ += object.json(); }

  void append(std::string_view text) {
    members_ += '"';
    for (const char letter : text) {
      if (letter == '"' || letter == '\\' || static_cast<unsigned char>(letter) < ' ') {
        char escape[8];
        std::snprintf(escape, sizeof escape, "\\u%04x", static_cast<unsigned char>(letter));
        members_ += escape;
      } else {
        members_ += letter;
      }
    }
    members_ += '"';
  }

  template <typename Item>
  void append(const std::vector<Item>& items) {
    members_ += '[';
    for (std::size_t i = 0; i < items.size(); i++) {
      if (i > 0) members_ += ',';
      append(items[i]);
    }
    members_ += ']';
  }

  template <typename Number, typename = std::enable_if_t<std::is_arithmetic_v<Number>>>
  void append(Number number) {
    if constexpr (std::is_same_v<Number, bool>) {
      members_ += number ? "true" : "false";
    } else if constexpr (std::is_integral_v<Number>) {
      // JSON readers round whole numbers beyond 2^53, and ids can be that large.
      const bool isExact = std::fabs(static_cast<double>(number)) < 9e15;
      members_ += isExact ? std::to_string(number) : '"' + std::to_string(number) + '"';
    } else if (!std::isfinite(number)) {
      // As text, Spoor reports it with its line.
      append(std::isnan(number) ? "NaN" : "Infinity");
    } else {
      // The game's locale may have decimal commas.
      std::ostringstream text;
      text.imbue(std::locale::classic());
      text.precision(std::is_same_v<Number, float> ? 7 : 15);
      text << number;
      members_ += text.str();
    }
  }

  std::string members_;
};

// Where an entity is at a time, in seconds. The id is a number or a string.
template <typename Id>
Object line(double seconds, const Id& id, double x, double y, double z = 0) {
  return Object().set("t", seconds).set("id", id).set("x", x).set("y", y).set("z", z);
}

// One column of a crowd: Object().set("t", seconds).set("id", ids).set("x", packed(xs)).set("y", packed(ys)).
// A crowd of more than 10,000 takes several lines.
inline Object packed(const std::vector<float>& values) {
  static constexpr char kDigits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const auto* bytes = reinterpret_cast<const unsigned char*>(values.data());
  std::string text;
  unsigned held = 0;
  int bits = 0;
  for (std::size_t i = 0; i < values.size() * sizeof(float); i++)
    for (held = held << 8 | bytes[i], bits += 8; bits >= 6; bits -= 6) text += kDigits[held >> (bits - 6) & 63];
  if (bits > 0) text += kDigits[held << (6 - bits) & 63];
  return Object().set("f32", text);
}

// Use it from one thread. While it is not open, writing does nothing.
class Trace {
 public:
  Trace() = default;
  Trace(const Trace&) = delete;
  Trace& operator=(const Trace&) = delete;
  ~Trace() { close(); }

  bool connect(std::uint16_t port = 7667, const char* ipv4 = "127.0.0.1") {
    close();
#ifdef _WIN32
    static WSADATA library;
    static const int startupFault = WSAStartup(MAKEWORD(2, 2), &library);
    if (startupFault != 0) return false;
#endif
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    if (inet_pton(AF_INET, ipv4, &address.sin_addr) != 1) return false;
    socket_ = ::socket(AF_INET, SOCK_STREAM, 0);
    if (socket_ == kNoSocket) return false;
#ifdef SO_NOSIGPIPE
    const int on = 1;
    setsockopt(socket_, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
#endif
    if (::connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) release();
    return isOpen();
  }

  bool open(const char* path) {
    close();
    file_ = std::fopen(path, "wb");
    return isOpen();
  }

  bool isOpen() const { return file_ != nullptr || socket_ != kNoSocket; }

  // Before the first line: "preset", "rate", "unit" and the other settings of docs/traces.md.
  void settings(const Object& values) { write(Object().set("spoor", values)); }

  void write(const Object& object) {
    if (!isOpen()) return;
    pending_ += object.json() + '\n';
    if (pending_.size() > kBatchBytes) flush();
  }

  // Blocks while Spoor is behind. Returns false, and closes, if the lines cannot be delivered.
  bool flush() {
    if (isOpen() && !(file_ != nullptr ? writePending() : sendPending())) release();
    pending_.clear();
    return isOpen();
  }

  void close() {
    flush();
    release();
  }

 private:
#ifdef _WIN32
  using Socket = SOCKET;
  static constexpr Socket kNoSocket = INVALID_SOCKET;
  static void closeSocket(Socket socket) { closesocket(socket); }
  static bool wasInterrupted() { return false; }
#else
  using Socket = int;
  static constexpr Socket kNoSocket = -1;
  static void closeSocket(Socket socket) { ::close(socket); }
  static bool wasInterrupted() { return errno == EINTR; }
#endif
  // A listener that has gone must not end the game with SIGPIPE.
#ifdef MSG_NOSIGNAL
  static constexpr int kSendFlags = MSG_NOSIGNAL;
#else
  static constexpr int kSendFlags = 0;
#endif
  static constexpr std::size_t kBatchBytes = 64 * 1024;

  bool writePending() {
    return std::fwrite(pending_.data(), 1, pending_.size(), file_) == pending_.size() && std::fflush(file_) == 0;
  }

  bool sendPending() {
    for (std::size_t done = 0; done < pending_.size();) {
      const auto sent = ::send(socket_, pending_.data() + done, static_cast<int>(pending_.size() - done), kSendFlags);
      if (sent < 0 && !wasInterrupted()) return false;
      if (sent > 0) done += static_cast<std::size_t>(sent);
    }
    return true;
  }

  void release() {
    if (file_ != nullptr) std::fclose(file_);
    if (socket_ != kNoSocket) closeSocket(socket_);
    file_ = nullptr;
    socket_ = kNoSocket;
  }

  Socket socket_ = kNoSocket;
  std::FILE* file_ = nullptr;
  std::string pending_;
};

}  // namespace spoor

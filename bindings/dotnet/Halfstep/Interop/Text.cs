using System.Runtime.InteropServices;
using System.Text;

namespace Halfstep.Interop;

static unsafe class Text
{
    // The default would turn a lone surrogate into U+FFFD, and so name another file or key.
    static readonly UTF8Encoding Strict = new(false, throwOnInvalidBytes: true);

    public static string Read(byte* text) => Marshal.PtrToStringUTF8((nint)text) ?? "";

    public static byte[] Encode(string text, string? argument)
    {
        ArgumentNullException.ThrowIfNull(text, argument);
        try
        {
            return Strict.GetBytes(text);
        }
        catch (EncoderFallbackException error)
        {
            throw new ArgumentException("The text has half a surrogate pair.", argument, error);
        }
    }
}

"""Opens the GPU, and rejects a driver that emulates one on the CPU.

SDL reports every driver but its own software renderer as accelerated, and pygame does not expose
the device, so its name is read from the graphics API.
"""

import ctypes
import sys
from uuid import UUID

import pygame

from game.ui.render.backends.gpu import GpuCompositor, GpuUnavailableError

# Lowercase parts of the names of emulated devices.
_EMULATOR_NAMES = (
    "llvmpipe",  # Mesa, which also gives this name to lavapipe under Zink
    "softpipe",
    "software rasterizer",
    "swiftshader",
    "microsoft basic render",  # WARP
    "gdi generic",  # Windows' OpenGL without a driver
    "apple software renderer",
)
_GL_RENDERER = 0x1F01
_DXGI_FACTORY_IID = UUID("7b7166ec-21c7-44ae-b21a-c9ae321ae369")
_RELEASE_SLOT, _ENUM_ADAPTERS_SLOT, _GET_DESC_SLOT = 2, 7, 8  # indices in COM virtual tables
_ADAPTER_DESC_CHARACTERS = 256  # more than a DXGI_ADAPTER_DESC, which starts with the name


def is_emulated(device_name: str) -> bool:
    """Return whether `device_name` is that of a driver that draws on the CPU."""
    return any(name in device_name.lower() for name in _EMULATOR_NAMES)


def open_gpu(
    window: pygame.Window, has_vsync: bool, allows_emulation: bool
) -> tuple[GpuCompositor, str]:
    """Return a compositor for `window`, and the name of its device.

    Raises `GpuUnavailableError` if no device opens, or if it is emulated and `allows_emulation`
    is false.
    """
    compositor = GpuCompositor(window, has_vsync)
    try:
        device_name = _read_device_name(compositor.driver_name)
        if is_emulated(device_name) and not allows_emulation:
            raise GpuUnavailableError(f"emulated: {device_name}")
    except BaseException:
        compositor.close()
        raise
    return compositor, device_name


def _read_device_name(driver_name: str) -> str:
    """Return the name of the device of the newest renderer, whose SDL driver is `driver_name`."""
    try:
        if driver_name == "direct3d11":
            return _read_dxgi_adapter_name()
        return "Metal" if driver_name == "metal" else _read_opengl_renderer_name()
    except (OSError, AttributeError) as error:  # a missing library or symbol, or a failed call
        raise GpuUnavailableError(f"{driver_name}: {error}") from None


def _read_opengl_renderer_name() -> str:
    """Return `GL_RENDERER` of the current context."""
    # Except on Windows, a lookup in pygame's extension module also searches the SDL that it links.
    sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
    sdl.SDL_GL_GetProcAddress.restype = ctypes.c_void_p
    get_string_type = ctypes.CFUNCTYPE(ctypes.c_char_p, ctypes.c_uint)
    name: bytes | None = get_string_type(sdl.SDL_GL_GetProcAddress(b"glGetString"))(_GL_RENDERER)
    if not name:
        raise OSError("glGetString(GL_RENDERER) returned nothing")
    return name.decode(errors="replace")


def _read_dxgi_adapter_name() -> str:
    """Return the name of DXGI's first adapter, which is the one that SDL's Direct3D 11 uses."""
    factory, adapter = ctypes.c_void_p(), ctypes.c_void_p()
    description = ctypes.create_unicode_buffer(_ADAPTER_DESC_CHARACTERS)
    try:
        ctypes.CDLL("dxgi.dll").CreateDXGIFactory(_DXGI_FACTORY_IID.bytes_le, ctypes.byref(factory))
        _call_com_method(factory, _ENUM_ADAPTERS_SLOT, 0, ctypes.byref(adapter))
        _call_com_method(adapter, _GET_DESC_SLOT, description)
    finally:
        for interface in filter(None, (adapter, factory)):
            _call_com_method(interface, _RELEASE_SLOT)
    return description.value


def _call_com_method(interface: ctypes.c_void_p, slot: int, *arguments: object) -> None:
    """Call the method `slot` of the COM `interface`. Raises `OSError` if it is null or fails."""
    if not interface:
        raise OSError("DXGI returned a null interface")
    table = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p)))[0]
    method_type = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * (1 + len(arguments)))
    if (result := method_type(table[slot])(interface, *arguments)) < 0:
        raise OSError(f"DXGI error {result & 0xFFFFFFFF:#x}")

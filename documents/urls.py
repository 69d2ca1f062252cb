from django.urls import path

from documents import views

urlpatterns = [
    path("documents/<int:pk>/original/", views.original, name="original"),
    path("documents/<int:pk>/pages/<int:page>/", views.page_image, name="page-image"),
    path("documents/<int:pk>/retry/", views.retry, name="retry"),
]
